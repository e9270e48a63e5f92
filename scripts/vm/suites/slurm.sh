# Slurm on two nodes, with cgroups that hold each job to its cores, memory and devices.
# packages: munge slurmctld slurmd slurm-client
export SLURM_CONF=/etc/slurm/slurm.conf
mkdir -p /etc/slurm /run/munge /var/spool/slurm /sys/fs/cgroup/system.slice
for program in /usr/sbin/slurm*-wlm; do ln -sf "$program" "${program%-wlm}"; done # Debian's alternatives
cat >$SLURM_CONF <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
StateSaveLocation=/var/spool/slurm
SlurmdSpoolDir=/var/spool/slurm/%n
SlurmdPidFile=/run/slurmd-%n.pid
SlurmdLogFile=/var/log/slurmd-%n.log
MailProg=/bin/true
MessageTimeout=100
MpiDefault=none
ProctrackType=proctrack/cgroup
TaskPlugin=task/cgroup
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=500
GresTypes=gpu
NodeName=n[1-2] Sockets=1 CoresPerSocket=2 ThreadsPerCore=1 RealMemory=2000 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
END
printf '%s\n' CgroupPlugin=cgroup/v2 IgnoreSystemd=yes Constrain{Cores,RAMSpace,Devices}=yes \
  >/etc/slurm/cgroup.conf
# Two devices that no container or daemon needs serve as GPUs.
mknod -m 666 /dev/gpu0 c 1 7
mknod -m 666 /dev/gpu1 c 1 8
echo 'Name=gpu File=/dev/gpu[0-1]' >/etc/slurm/gres.conf

make_bridge
hostname head
printf '%s\n' '127.0.0.1 localhost' '10.9.0.1 head' '10.9.0.11 n1' '10.9.0.12 n2' >/etc/hosts
(umask 077 && head -c 128 /dev/urandom >/etc/munge/munge.key)
daemon munged munged --foreground --force
await 60 munge -n
daemon slurmctld slurmctld -D
# Slurm 22.05 overlooks the last controller in the list, so one must follow memory.
echo +cpuset +cpu +memory +pids >/sys/fs/cgroup/system.slice/cgroup.subtree_control
for number in 1 2; do
  node=n$number
  ip netns add $node
  ip link add to-$node up master switch type veth peer name eth0 netns $node
  printf '%s\n' 'link set lo up' 'link set eth0 up' "address add 10.9.0.1$number/24 dev eth0" |
    ip -n $node -batch -
  # What systemd would make and delegate.
  scope=/sys/fs/cgroup/system.slice/${node}_slurmstepd.scope
  mkdir -p /sys/fs/cgroup/system.slice/slurmd-$node $scope/{system,slurmd}
  echo +cpuset +cpu +memory +pids >$scope/cgroup.subtree_control
  daemon slurmd-$node nsenter --net=/run/netns/$node unshare --uts sh -c \
    "echo 0 >/sys/fs/cgroup/system.slice/slurmd-$node/cgroup.procs; hostname $node; exec slurmd -D -N $node"
done
both_idle() { sinfo --noheader --format '%D %t' | contains '^2 idle$'; }
await 300 both_idle

# usage: batch COMMAND OPTION... Runs a batch job on both nodes, and prints its output.
batch() {
  local status=0
  as_user sbatch --quiet --wait --nodes=2 --output=batch.out "${@:2}" --wrap "$1" || status=$?
  cat batch.out
  return $status
}

minife_gives_the_residual_of_one_host() {
  batch "$jmpirun minife -nx 20 -ny 20 -nz 20" --ntasks-per-node=1 | contains "$residual"
}

ranks_are_in_the_jobs_cgroup_and_open_only_its_core_and_gpu() {
  cat >look.sh <<'END'
echo $(hostname) $(grep -o "job_$SLURM_JOB_ID/" /proc/self/cgroup) cores=$(nproc) \
  gpus=$(for gpu in /dev/gpu?; do head -c 1 $gpu 2>/dev/null; done | wc -c)
END
  batch "$jmpirun sh look.sh" --ntasks-per-node=1 --gpus-per-task=1 |
    contains '^n1 job_[0-9]+/ cores=1 gpus=1$' | contains '^n2 job_[0-9]+/ cores=1 gpus=1$'
}

full_heaps_give_errors_and_not_a_kill() {
  batch "$jmpirun -cp /work FillHeap" --ntasks-per-node=1 --mem=400M | contains . |
    grep -c OutOfMemoryError | contains '^2$'
}

a_cancelled_job_leaves_no_process() {
  # shellcheck disable=SC2016
  job=$(as_user sbatch --parsable --nodes=2 --wrap "$jmpirun"' sh -c "touch up.\$JMPI_RANK; sleep 9999"')
  await 900 test -e up.0 -a -e up.1
  scancel "$job"
  await 300 sh -c '! pgrep -a -u user'
  await 300 both_idle
}

check minife_gives_the_residual_of_one_host
check ranks_are_in_the_jobs_cgroup_and_open_only_its_core_and_gpu
check full_heaps_give_errors_and_not_a_kill
check a_cancelled_job_leaves_no_process
