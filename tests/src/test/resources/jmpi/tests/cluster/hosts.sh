#!/bin/sh
# usage: hosts.sh FOLDER COUNT
# Makes the test hosts head, n1, n2, ..., prints "ready", and removes them when its input closes,
# so also when the tests are killed. They reach each other and nothing else. Each has its own name,
# /dev/shm, accounts and home, through mounts that only its own processes see.
set -eu
folder=$1
count=$2
prefix=${folder##*/}
hosts="head $(seq -f 'n%g' "$count")"

remove() {
  for host in $hosts; do
    ip netns pids "$prefix-$host" | xargs -r kill -KILL || true
    ip netns delete "$prefix-$host" || true
  done 2>/dev/null
  rm -rf "$folder"
}
trap remove EXIT
trap exit HUP INT TERM PIPE

# Every host also has the same address on a bridge that leads nowhere, as Docker leaves them.
add_host() {
  ip netns add "$prefix-$1"
  ip -n "$prefix-$1" -batch - <<END
link set lo up
link add docker0 type veth peer name unused0
address add 10.66.0.1/24 dev docker0
link set unused0 addrgenmode none up
link set docker0 addrgenmode none up
END
  echo "10.77.0.$2 $1" >>"$folder/etc-hosts"
  mkdir -p "$folder/$1/.ssh"
  {
    for account in root:sh bash:bash tcsh:tcsh fish:fish; do
      echo "${account%:*}:*:0:0::$folder/$1:$(command -v "${account#*:}" || true)"
    done
    printf 'user%d:*:6100%d:65534::/:/bin/sh\n' 1 1 2 2
    grep -v '^root:' /etc/passwd
  } >"$folder/$1/passwd"
}

give_address() {
  ip -n "$prefix-$1" -batch - <<END
address add 10.77.0.$2/24 dev eth0
address add fd77::$2/64 dev eth0 nodad
link set eth0 up
END
}

# Runs a command as the first process of a host.
boot() {
  host=$1
  shift
  # shellcheck disable=SC2016
  ip netns exec "$prefix-$host" unshare --uts --mount sh -euc '
    folder=$1 host=$2
    shift 2
    hostname "$host"
    mount --bind "$folder/etc-hosts" /etc/hosts
    mount --bind "$folder/nsswitch.conf" /etc/nsswitch.conf
    mount --bind "$folder/$host/passwd" /etc/passwd
    mount --bind /dev/null /etc/shadow
    mount -t tmpfs tmpfs /dev/shm
    mount -t tmpfs tmpfs /run
    mkdir /run/sshd
    echo $$ >"$folder/$host/pid"
    exec "$@"' sh "$folder" "$host" "$@" </dev/null >"$folder/$host/log" 2>&1 &
}

chmod 711 "$folder" # For the tests that run as user1 or user2.
echo "127.0.0.1 localhost" >"$folder/etc-hosts"
printf '%s: files\n' passwd group shadow hosts >"$folder/nsswitch.conf"
add_host head 100
ip -n "$prefix-head" link add eth0 type bridge
give_address head 100

for type in ed25519 ecdsa; do
  ssh-keygen -q -N '' -t $type -f "$folder/host_$type"
done
for key in authority head/.ssh/id_ed25519; do
  ssh-keygen -q -N '' -t ed25519 -f "$folder/$key"
done
ssh-keygen -q -h -s "$folder/authority" -I test -n certified "$folder/host_ed25519.pub"
cp "$folder/head/.ssh/id_ed25519.pub" "$folder/authorized_keys"
echo "n?,10.77.0.*,fd77::* $(cat "$folder/host_ed25519.pub")" >"$folder/head/.ssh/known_hosts"
cat >"$folder/sshd_config" <<END
Port 22
Port 2222
HostKey $folder/host_ed25519
HostKey $folder/host_ecdsa
HostCertificate $folder/host_ed25519-cert.pub
AuthorizedKeysFile $folder/authorized_keys
TrustedUserCAKeys $folder/authority.pub
PasswordAuthentication no
KbdInteractiveAuthentication no
StrictModes no
UsePAM no
MaxStartups 100
PidFile none
END

boot head sleep infinity
for number in $(seq "$count"); do
  add_host "n$number" "$number"
  ip -n "$prefix-head" link add "to-n$number" type veth peer name eth0 netns "$prefix-n$number"
  ip -n "$prefix-head" link set "to-n$number" master eth0 up
  give_address "n$number" "$number"
  boot "n$number" "$(command -v sshd)" -D -e -f "$folder/sshd_config"
done

tries=0
until [ -s "$folder/head/pid" ] &&
  [ "$(cat "$folder"/n*/log | grep -c 'listening on 0.0.0.0')" -eq $((2 * count)) ]; do
  [ $((tries += 1)) -lt 600 ] || { cat "$folder"/*/log; exit 1; }
  sleep 0.05
done
echo ready
read -r _ || true
