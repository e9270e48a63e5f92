# What real Docker and Podman engines make of jmpirun's options, in the set-ups that sites have.
# packages: docker.io nfs-kernel-server rootlesskit slirp4netns uidmap fuse-overlayfs podman crun
. /out/scripts/images.sh
printf '%s\n' docker:x:900:user project:x:901:user >>/etc/group
echo user:200000:65536 | tee /etc/subuid >/etc/subgid
chmod u+s /usr/bin/new[ug]idmap
install -d -o user /run/user/1500
install -d -m 750 -g project /srv/project
echo "the project's data" >/srv/project/data

# The image is empty and borrows the guest's files, since each engine needs a copy of its own.
mkdir -p /srv/empty/{usr,tmp,etc}
chmod 1777 /srv/empty/tmp
cp -P /{bin,lib,lib64,sbin} /srv/empty
tar -C /srv/empty -cf /srv/empty.tar .
borrowed=(--container-option=--volume={/usr:/usr,"$JAVA_HOME":/opt/java,/opt/jmpi:/opt/jmpi,/srv/project:/project}:ro)

# usage: job ENGINE [OPTION...] COMMAND
job() {
  as_user XDG_RUNTIME_DIR=/run/user/1500 jmpirun --host-timeout 120 --container localhost/empty \
    --container-engine "$1" "${borrowed[@]}" "${@:2:$#-2}" sh -c "${!#}" 2>&1
}

a_remapping_docker_keeps_the_groups_limits_and_gpus_of_the_job() {
  # Docker names the GPUs in a variable, for NVIDIA's hook to act on.
  ln -s /bin/true /usr/bin/nvidia-container-runtime-hook
  start_docker --userns-remap=user --data-root=/srv/remapped --storage-driver=vfs
  docker import /srv/empty.tar localhost/empty
  echo +memory >/sys/fs/cgroup/cgroup.subtree_control
  mkdir /sys/fs/cgroup/job
  echo $((900 << 20)) >/sys/fs/cgroup/job/memory.max
  (
    echo $BASHPID >/sys/fs/cgroup/job/cgroup.procs
    taskset -pc 1 $BASHPID
    export CUDA_VISIBLE_DEVICES=1,3
    job docker --container-gpus -np 1 'cat /project/data;
      cd /sys/fs/cgroup; echo "limits $(cat memory.max cpuset.cpus | xargs) GPUs $NVIDIA_VISIBLE_DEVICES"'
  ) | contains "^the project's data" | contains "^limits $((900 << 20)) 1 GPUs 1,3\$"
}

a_folder_that_nfs_closes_to_root_is_named_with_the_fix() {
  install -d -m 755 /srv/export /srv/nfs
  mount -t tmpfs tmpfs /srv/export
  install -d -m 700 -o user /srv/export/{home,home/run}
  mkdir -p /var/lib/nfs/v4recovery && touch /var/lib/nfs/{etab,rmtab}
  echo '/srv/export 127.0.0.1(rw,root_squash,fsid=0,no_subtree_check)' >/etc/exports
  modprobe -a nfsd nfsv4
  mount -t nfsd nfsd /proc/fs/nfsd
  exportfs -r
  daemon mountd rpc.mountd --foreground -N 2 -N 3
  rpc.nfsd -N 3 --grace-time 10 1
  mount -t nfs4 -o noac 127.0.0.1:/ /srv/nfs
  # Root cannot enter it, so the user does.
  inside=(as_user env -C /srv/nfs/home/run jmpirun --host-timeout 120 --container localhost/empty
    --container-engine docker "${borrowed[@]}" -np 1 touch made)
  if "${inside[@]}" >refused 2>&1; then return 1; fi
  contains 'keep out of /srv/nfs/home/; run chmod o\+x' <refused
  as_user chmod o+x /srv/nfs/home
  "${inside[@]}"
  [ -f /srv/export/home/run/made ]
}

a_rootless_docker_runs_one_host_and_refuses_two() {
  modprobe tun
  chmod 666 /dev/net/tun
  export DOCKER_HOST=unix:///run/user/1500/docker.sock
  daemon rootless setpriv --reuid user --regid user --init-groups env HOME=/work USER=user \
    XDG_RUNTIME_DIR=/run/user/1500 /usr/share/docker.io/contrib/dockerd-rootless.sh \
    --bridge=none --iptables=false --storage-driver=vfs
  await 600 as_user docker info
  as_user docker import /srv/empty.tar localhost/empty
  job docker -np 1 'touch rootless'
  [ "$(stat -c %U rootless)" = user ]
  if job docker -host localhost,127.0.0.1 true >refused; then return 1; fi
  contains 'rootless Docker keeps containers off the host network' <refused
}

rootless_podman_keeps_the_groups_and_gives_only_the_gpus_of_the_job() {
  mkdir -p /etc/cdi /work/.config/containers
  for gpu in 0 1; do mknod -m 666 /dev/nvidia$gpu c 1 3; done
  cat >/etc/cdi/nvidia.yaml <<END
cdiVersion: 0.3.0
kind: nvidia.com/gpu
devices:
- {name: "0", containerEdits: {deviceNodes: [{path: /dev/nvidia0}]}}
- {name: "1", containerEdits: {deviceNodes: [{path: /dev/nvidia1}]}}
END
  printf '[engine]\nruntime = "crun"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n' \
    >/work/.config/containers/containers.conf
  chown -R user /work/.config
  as_user XDG_RUNTIME_DIR=/run/user/1500 podman import /srv/empty.tar localhost/empty
  export CUDA_VISIBLE_DEVICES=1
  job podman --container-gpus -np 1 'cat /project/data; echo /dev/nvidia*' |
    contains "^the project's data" | contains '^/dev/nvidia1$'
}

check a_remapping_docker_keeps_the_groups_limits_and_gpus_of_the_job
check a_folder_that_nfs_closes_to_root_is_named_with_the_fix
check a_rootless_docker_runs_one_host_and_refuses_two
check rootless_podman_keeps_the_groups_and_gives_only_the_gpus_of_the_job
