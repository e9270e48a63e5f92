# usage: sh node.sh PORT
# A node's command: an SSH server, which is jmpi's if the image has it, and else OpenSSH's.
. /etc/jmpi/home.sh
keys=$HOME/.ssh

if command -v jmpirun >/dev/null; then
  jmpirun serve --port "$1" --host-key "$keys/host_key" --authorized-keys "$keys/authorized_keys" &
elif sshd=$(PATH=$PATH:/usr/sbin:/usr/local/sbin && command -v sshd); then
  # sshd would drop the image's variables, by which a login finds its MPI.
  env | grep -E '^(PATH|LD_LIBRARY_PATH|JAVA_HOME|(OMPI|PRTE|OPAL|HYDRA|UCX|NVIDIA|CUDA)_[A-Za-z0-9_]*)=' \
    >"$keys/environment"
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
