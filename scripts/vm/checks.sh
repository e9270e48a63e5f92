# What every suite may use. A suite is a bash script in scripts/vm/suites. These lines in it, all
# optional, say what it needs; a command that fails outside a check ends it.
#
#   # packages: DEBIAN_PACKAGE...
#   # conda: CONDA_FORGE_PACKAGE...
#   # maven: ARGUMENT...   of a build that must run first
#   # qemu: OPTION...
set -eEu -o pipefail
trap 'echo "line $LINENO of ${BASH_SOURCE[0]##*/} failed: $BASH_COMMAND" >&2' ERR
passed=0 failed=0

# usage: check FUNCTION [ARGUMENT...]
# Runs one test, which fails with its first failing command. Its output is shown only then, and is
# kept as /out/FUNCTION.log.
check() {
  local start=$SECONDS
  "$@" >"/out/$1.log" 2>&1 &
  if wait $!; then
    echo "ok      ${*//_/ } ($((SECONDS - start)) s)"
    passed=$((passed + 1))
  else
    echo "FAILED  ${*//_/ } ($((SECONDS - start)) s)"
    tail -n 40 "/out/$1.log" | sed 's/^/        /'
    failed=$((failed + 1))
  fi
}

all_passed() {
  echo "$passed passed, $failed failed"
  exit $((failed > 0 || passed == 0))
}

# usage: COMMAND | contains PATTERN. Passes its input on, and fails unless a line matches.
contains() {
  local text
  text=$(cat)
  printf '%s\n' "$text"
  grep -Eq -- "$1" <<<"$text" || { echo "no line matches: $1" >&2 && return 1; }
}

# usage: await SECONDS COMMAND... Tries the command until it succeeds.
await() {
  local deadline=$((SECONDS + $1)) said
  until said=$("${@:2}" 2>&1); do
    [ $SECONDS -lt $deadline ] || { echo "after $1 s, still failing: ${*:2}: $said" >&2 && return 1; }
    sleep 3
  done
}

# usage: daemon NAME COMMAND... Starts it for the rest of the suite, with its output in /out/NAME.log.
daemon() {
  setsid -f "${@:2}" >>"/out/$1.log" 2>&1
}

# Runs a command as the account "user", 1500:1500, with the groups that /etc/group gives it.
as_user() {
  setpriv --reuid user --regid user --init-groups env HOME=/work USER=user "$@"
}

# A pattern for the last residual that "minife -nx 20 -ny 20 -nz 20" gives with two ranks on the
# machine itself.
residual="^$(cat /out/scripts/residual)\$"

# An emulated JVM may be silent for longer than jmpirun allows by default.
jmpirun='jmpirun --host-timeout 300'

# A bridge inside the guest, with the address 10.9.0.1, for its hosts and pods.
make_bridge() {
  modprobe -a bridge veth
  ip link add switch up type bridge
  ip address add 10.9.0.1/24 dev switch
}
