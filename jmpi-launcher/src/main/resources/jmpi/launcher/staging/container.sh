# Runs a host's agent in a container. It follows host.sh, and keeps to its rules.

# Takes the first of the engines named that this host has.
find_engine() {
  for j_engine; do
    command -v "$j_engine" >/dev/null 2>&1 || continue
    case ${j_engine##*/} in
      *apptainer* | *singularity*) j_kind=apptainer ;;
      *podman*) j_kind=podman ;;
      *)
        j_kind=docker
        # Its daemon mounts as root, whom NFS may keep out of a home folder.
        ! on_nfs "$HOME" || use_local_cache
        ;;
    esac
    return
  done
  fail "found no container engine on the PATH (looked for $*); install one, or see --container-engine"
}

# All three engines read --mount as a line of CSV, so quotes let any name through.
mount_option() {
  j_rest=$1 j_field=
  while case $j_rest in *\"*) true ;; *) false ;; esac; do
    j_field=$j_field${j_rest%%\"*}\"\" j_rest=${j_rest#*\"}
  done
  j_mount="--mount=type=bind,\"source=$j_field$j_rest\",\"destination=$j_field$j_rest\"$2"
}

on_nfs() { [ "$(stat -f -c %T "$1" 2>/dev/null)" = nfs ]; }

hides_image() {
  case $1 in / | /bin | /etc | /lib | /opt | /opt/java | /usr | /usr/bin | /usr/lib) return 0 ;; esac
  return 1
}

# usage: contain NAME IMAGE [+FOLDER | =FILE]... -- [OPTION]... where OPTION is the user's own.
# A FOLDER is mounted for writing and a FILE for reading; $j_script is what the container runs.
contain() {
  j_name=$1 j_image=$2 j_start= j_lacking=
  shift 2
  while [ "$1" != -- ]; do
    j_path=${1#?} j_mount=
    case $1 in
      =*) [ ! -e "$j_path" ] || mount_option "$j_path" ,readonly ;;
      *)
        if hides_image "$j_path"; then
          fail "the working folder $j_path would hide the image's own; start from another, or use -wdir"
        elif [ ! -d "$j_path" ]; then j_lacking=yes
        else
          mount_option "$j_path"
          [ "$j_path" != "$PWD" ] || j_start=$PWD
        fi
        ;;
    esac
    shift
    set -- "$@" ${j_mount:+"$j_mount"}
  done
  shift
  # As without a container, ranks whose folder this host lacks run where the login does.
  if [ -n "$j_lacking" ] && [ -z "$j_start" ] && ! hides_image "$PWD"; then
    j_start=$PWD
    mount_option "$PWD"
    set -- "$@" "$j_mount"
  fi
  "run_$j_kind" "$@"
}

# The host's numbers for the job's GPUs, or "all". Slurm may have renumbered CUDA's variable.
job_gpus() {
  [ -n "$j_gpus" ] || return 0
  if [ -n "$SLURM_JOB_ID" ]; then echo "${SLURM_STEP_GPUS:-$SLURM_JOB_GPUS}"
  else echo "${CUDA_VISIBLE_DEVICES-all}"
  fi
}

# Its containers stay in the job's cgroup, so the scheduler's GPU variables hold inside as they are.
run_apptainer() {
  for j_variable in CUDA_VISIBLE_DEVICES ROCR_VISIBLE_DEVICES SLURM_STEP_GPUS SLURM_JOB_GPUS; do
    j_value=$(printenv $j_variable) || continue
    export "APPTAINERENV_$j_variable=$j_value" "SINGULARITYENV_$j_variable=$j_value"
  done
  # Without a folder of its own, the container's /tmp would be 64 MiB of memory.
  j_scratch=$(mktemp -d "${TMPDIR:-/tmp}/$j_name.XXXXXXXX") || exit
  trap 'rm -rf "$j_scratch"' EXIT
  supervise exec --containall --no-eval "--workdir=$j_scratch" ${j_gpus:+--nv} \
    ${j_start:+"--pwd=$j_start"} "$@" "$j_image" /bin/sh -c "$j_script"
}

# Standard input is binary, and Podman would detach at a Ctrl-P Ctrl-Q in it.
run_podman() {
  for j_gpu in $(job_gpus | tr , ' '); do set -- "--device=nvidia.com/gpu=$j_gpu" "$@"; done
  if [ "$(id -u)" = 0 ]; then set -- $(group_options) "$@"
  else
    # A user's other groups have no numbers in the container's namespace, but can be kept.
    [ "$(id -G)" = "$(id -g)" ] || set -- --group-add=keep-groups "$@"
    set -- --userns=keep-id "$@"
  fi
  run_oci --detach-keys= "--user=$(id -u):$(id -g)" "$@"
}

group_options() {
  for j_group in $(id -G); do echo "--group-add=$j_group"; done
}

run_docker() {
  j_devices=$(job_gpus)
  case $j_devices in
    '') ;;
    all) set -- --gpus=all "$@" ;;
    *) set -- "--gpus=\"device=$j_devices\"" "$@" ;;
  esac
  case $("$j_engine" info --format '{{.SecurityOptions}}' 2>/dev/null </dev/null) in
    *rootless*)
      [ -z "$j_has_peers" ] || require_host_network
      # Under a rootless daemon it is the container's root that stands for the user.
      run_oci --user=0:0 "$@"
      ;;
    *userns*) set -- --userns=host "$@" ;;
  esac
  run_oci "--user=$(id -u):$(id -g)" $(group_options) $(limit_options) "$@"
}

# Before Docker 29, the "host" network of a rootless daemon is the daemon's own.
require_host_network() {
  j_script="[ \"\$(readlink /proc/self/ns/net)\" = '$(readlink /proc/self/ns/net)' ] || {
    echo 'this rootless Docker keeps containers off the host network, so other hosts cannot reach' \
      'them; use one host, a newer Docker, Podman or Apptainer' >&2; exit 1
  }
$j_script"
}

# Docker's containers are its daemon's children, and would escape a batch job's cores and memory.
limit_options() {
  j_cpus=$(sed -n 's/^Cpus_allowed_list:[[:space:]]*//p' /proc/self/status)
  # That list may name CPUs that are offline, which Docker refuses; taskset's does not.
  [ "$j_cpus" = "$(cat /sys/devices/system/cpu/online)" ] ||
    taskset -cp $$ | sed 's/.*[^0-9,-]/--cpuset-cpus=/'
  sed -n 's|^0::|/sys/fs/cgroup|p; s|^[0-9]*:[^:]*memory[^:]*:|/sys/fs/cgroup/memory|p' /proc/self/cgroup |
    while IFS= read -r j_cgroup; do
      while [ "$j_cgroup" != /sys/fs ]; do
        cat "$j_cgroup/memory.max" "$j_cgroup/memory.limit_in_bytes"
        j_cgroup=${j_cgroup%/*}
      done
    done | sort -n | sed -n '/^[0-9]\{1,15\}$/{s/^/--memory=/p;q;}'
} 2>/dev/null

run_oci() {
  supervise run --rm --interactive "--name=$j_name" --label=jmpi --network=host --cap-drop=ALL \
    --security-opt=no-new-privileges --security-opt=label=disable --pids-limit=-1 \
    --log-driver=none --entrypoint=/bin/sh ${j_start:+"--workdir=$j_start"} "$@" \
    "$j_image" -c "$j_script"
}

# The agent ends when its input does, and the engine then removes the container. This shell stays
# for the engine that is stopped half way, such as between making a container and starting it.
supervise() {
  trap '' INT QUIT
  trap 'kill $j_client' HUP TERM
  exec 3<&0
  "$j_engine" "$@" <&3 3<&- &
  j_client=$!
  exec 3<&- </dev/null
  wait $j_client
  j_status=$?
  trap '' HUP TERM PIPE
  [ $j_status = 0 ] || explain >&2
  if [ $j_status != 0 ] && [ $j_kind != apptainer ]; then
    exec >/dev/null 2>&1
    "$j_engine" rm --force "$j_name"
    wait
    "$j_engine" rm --force "$j_name"
  fi
  exit $j_status
}

# Adds the cause and the fix to an engine's own message, where that has neither.
explain() {
  if [ $j_kind = apptainer ]; then
    "$j_engine" exec --help 2>&1 | grep -q -e --no-eval ||
      echo "$j_engine is too old; jmpirun needs Apptainer 1.1 or SingularityCE 3.10"
  elif [ $j_kind = docker ] && [ $j_status -ge 125 ] && on_nfs "$PWD"; then
    j_closed=$(j_up=${PWD%/*}; while [ -n "$j_up" ]; do
      find "$j_up/" -prune ! -perm -o+x; j_up=${j_up%/*}; done | tail -n 1)
    [ -z "$j_closed" ] ||
      echo "Docker mounts as root, whom NFS may keep out of $j_closed; run chmod o+x on it, or start from another folder"
  fi
}
