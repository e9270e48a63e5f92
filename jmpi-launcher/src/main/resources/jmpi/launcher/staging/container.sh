# Runs a host's agent in a container. It follows host.sh, and keeps to its rules.

# Takes the first of the engines named that this host has.
find_engine() {
  for j_engine; do
    command -v "$j_engine" >/dev/null 2>&1 || continue
    case ${j_engine##*/} in
      *apptainer* | *singularity*) j_kind=apptainer ;;
      *podman*) j_kind=podman ;;
      *) j_kind=docker ;;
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

run_apptainer() {
  supervise exec --containall --no-eval ${j_start:+"--pwd=$j_start"} "$@" \
    "$j_image" /bin/sh -c "$j_script"
}

# Standard input is binary, and Podman would detach at a Ctrl-P Ctrl-Q in it.
run_podman() {
  [ "$(id -u)" = 0 ] || set -- --userns=keep-id "$@"
  run_oci --detach-keys= "--user=$(id -u):$(id -g)" "$@"
}

# Under a rootless daemon it is the container's root that stands for the user.
run_docker() {
  case $("$j_engine" info --format '{{.SecurityOptions}}' 2>/dev/null </dev/null) in
    *rootless*) run_oci --user=0:0 "$@" ;;
    *) run_oci "--user=$(id -u):$(id -g)" "$@" ;;
  esac
}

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
  if [ $j_status != 0 ] && [ $j_kind != apptainer ]; then
    exec >/dev/null 2>&1
    "$j_engine" rm --force "$j_name"
    wait
    "$j_engine" rm --force "$j_name"
  fi
  exit $j_status
}
