# usage: sh node.sh PORT
# A node's command: an SSH server, which is jmpi's if the image has it, and else OpenSSH's.
. /etc/jmpi/home.sh
keys=$HOME/.ssh

# Most storage drivers ignore fsGroup on a shared volume. The operator knows this exit status.
if ! trial=$(mkdir -p /nfs/jobs 2>&1 && mktemp /nfs/jobs/.trial.XXXXXX 2>&1); then
  printf 'user %s:%s cannot write in /nfs (%s): %s; change its mode or owner, or set runAsUser' \
    "$(id -u)" "$(id -g)" "$(stat -c 'owner %u:%g, mode %a' /nfs)" "$trial" |
    tee /dev/termination-log >&2
  exit 73
fi
rm "$trial"

if command -v jmpirun >/dev/null; then
  jmpirun serve --port "$1" --host-key "$keys/host_key" --authorized-keys "$keys/authorized_keys" &
elif sshd=$(PATH=$PATH:/usr/sbin:/usr/local/sbin && command -v sshd); then
  # sshd would drop the image's variables, by which a login finds and sets up its MPI.
  env | grep -E '^[A-Za-z_][A-Za-z0-9_]*=' | grep -Ev '^(PWD|OLDPWD|SHLVL|_)=' >"$keys/environment"
  "$sshd" -D -e -f /dev/null -p "$1" -h "$keys/host_key" -o PidFile=none -o LogLevel=ERROR \
    -o AuthenticationMethods=publickey -o PermitUserEnvironment=yes -o StrictModes=no \
    -o MaxStartups=200 &
else
  echo "the image has neither jmpirun nor sshd" | tee /dev/termination-log >&2
  exit 1
fi
server=$!

# A node that is told to go stays for its logins, so that a job can end or move its ranks away.
trap 'leaving=yes' TERM INT
wait "$server"
status=$?
[ -n "${leaving:-}" ] || exit "$status"
while grep -qs "^PPid:[[:space:]]*$server\$" /proc/[0-9]*/status; do
  sleep 1
done
