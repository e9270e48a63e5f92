# usage: sh launcher.sh FOLDER COMMAND [DEADLINE]
# A launcher's command. It is its container's first process, so whatever it leaves ends with it.
# The operator reads the termination log: a note, then the ends of standard output and error, each
# after a line "--FOLDER--". Kubernetes keeps 4096 bytes of it.
folder=$1 command=$2 deadline=${3:-}
tails=3800 patience=25
. /etc/jmpi/home.sh

# Kubernetes may start a pod twice, but only one can make the folder.
if ! refusal=$(mkdir -p "${folder%/*}" 2>&1 && mkdir "$folder" 2>&1); then
  [ ! -d "$folder" ] || refusal="$folder exists, so it has been started before"
  printf 'the command was not run: %s' "$refusal" | tee /dev/termination-log >&2
  exit 1
fi
cd "$folder" && mkfifo "$HOME/out" "$HOME/err" || exit

# The DNS may lack a new node, or have its old address, and ssh asks it only once. jmpirun waits by
# itself. After two minutes the command runs all the same, and says what it misses.
if ! command -v jmpirun >/dev/null && command -v ssh >/dev/null; then
  trap 'echo "the command was not run: the launcher was stopped" >/dev/termination-log; exit 143' TERM INT
  # shellcheck disable=SC2016
  cut -d ' ' -f 1 /etc/jmpi/hostfile | timeout 120 xargs -n 1 -P 32 sh -c '
    until why=$(ssh -n -o ConnectionAttempts=1 -o ConnectTimeout=10 "$0" true 2>&1); do
      echo "waiting for $0: $why" >&2
      sleep 1
    done' &
  wait $!
fi

# These outlast a signal to the process group, so as to keep the command's last words. Each sets
# its trap before it opens its pipe, since from then on the command may run, and end.
(trap '' TERM && exec tee stdout <"$HOME/out") &
out=$!
(trap '' TERM && exec tee stderr <"$HOME/err" >&2) &
err=$!

# Asks all that the command has started to end, and ends the wait for them if they do not.
stop() {
  trap '' TERM INT
  kill -TERM 0
  (sleep "$patience" && kill -KILL "$job" "$out" "$err") 2>/dev/null &
}

note=
trap 'note=${note:-"the launcher was stopped"}' TERM INT
trap 'note=deadline' USR1
sh -c "$command" >"$HOME/out" 2>"$HOME/err" &
job=$!
[ -z "$deadline" ] || (sleep "$deadline" && kill -USR1 $$) &
[ -n "$note" ] || wait "$job"
status=$?
trap '' USR1
stop
if [ -n "$note" ]; then
  wait "$job"
  status=$?
fi 2>/dev/null
[ "$note" != deadline ] || status=124
for copier in "$out" "$err"; do
  wait "$copier" || note=${note:-"its output may be incomplete"}
done

# Each stream has half of the room, and what the other leaves.
room_for() {
  taken=$(wc -c <"$1")
  echo $((tails - (taken < tails / 2 ? taken : tails / 2)))
}
{
  printf '%s\n--%s--\n' "$note" "$folder"
  tail -c "$(room_for stderr)" stdout
  printf '\n--%s--\n' "$folder"
  tail -c "$(room_for stdout)" stderr
} | tr -d '\000' >/dev/termination-log
exit "$status"
