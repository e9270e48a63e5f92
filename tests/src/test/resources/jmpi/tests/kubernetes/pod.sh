#!/bin/sh
# usage: pod.sh FOLDER SWITCH HOST NUMBER HOSTNAME USER:GROUP ROOT_MODE WORKDIR VARIABLE... COMMAND...
# Runs a pod's command on a test host of its own, as the first process of a container. Its root has
# this machine's /usr, and the mounts that the file FOLDER/mounts lists as "MODE TARGET SOURCE",
# which only its own processes see.
set -eu
folder=$1 switch=$2 host=$3 number=$4

if [ $$ != 1 ]; then
  ip netns add "$host"
  ip -n "$host" -batch - <<END
link set lo up
link add eth0 address 02:00:00:00:00:$(printf %02x "$number") type veth peer name to-$$ netns $switch
address add 10.78.0.$number/24 dev eth0
link set eth0 addrgenmode none up
END
  ip -n "$switch" link set "to-$$" master switch up
  exec ip netns exec "$host" unshare --mount --uts --ipc --pid --kill-child sh "$0" "$@"
fi

hostname "$5"
user=$6 root_mode=$7 workdir=$8 root=$folder/root
shift 8
mkdir "$root"
mount -t tmpfs -o mode=755 tmpfs "$root"
cd "$root"
mkdir etc dev proc
cp -d /bin /sbin /lib /lib64 . 2>/dev/null || true
ln -s /proc/self/fd dev/fd
ln -s /proc/self/fd/1 dev/stdout
ln -s /proc/self/fd/2 dev/stderr
printf '%s: files\n' passwd group hosts >etc/nsswitch.conf
mount -t proc proc proc
while read -r setting value; do
  echo "$value" >"proc/sys/net/ipv4/$setting"
done <"$folder/ipv4-settings"

while read -r mode target source; do
  target=$root$target
  if [ "$mode" = tmpfs ]; then
    mkdir -p "$target"
    mount -t tmpfs -o "size=$source" tmpfs "$target"
    continue
  elif [ -d "$source" ]; then
    [ -e "$target" ] || mkdir -p "$target"
  else
    [ -e "$target" ] || : >"$target"
  fi
  mount -o "bind,$mode" "$source" "$target"
done <"$folder/mounts"
mount -o "remount,bind,$root_mode" "$root"

exec setsid chroot "$root" setpriv --reuid "${user%:*}" --regid "${user#*:}" --clear-groups \
  --no-new-privs --bounding-set -all --inh-caps -all env -i -C "$workdir" "$@"
