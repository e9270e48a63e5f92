#!/bin/sh
# usage: image.sh CHECKOUT JDK FOLDER
# Builds the checkout's Containerfile as localhost/jmpi, prints "ready", and removes that image, all
# containers and FOLDER when its input closes. FOLDER/dist/target/jmpi is a copy that nobody may run.
# The layers up to the Java runtime are kept for the next run.
set -eu
checkout=$1 jdk=$2 folder=$3
here=$(cd "${0%/*}" && pwd)
cache=/var/cache/jmpi-containers
podman() { sh "$here/as-user.sh" podman "$@" 9>&-; }
build() { podman build --quiet --pull=never --network=host "$@" >/dev/null; }

remove() {
  podman rm --all --force --time=0 >/dev/null || true
  podman rmi --ignore localhost/extended localhost/jmpi >/dev/null || true
  # The process that holds the user's namespaces.
  kill "$(cat $cache/home/run/libpod/tmp/pause.pid)" || true
  rm -rf "$folder" $cache/home/run
}

exec 9>$cache/lock
flock 9
trap remove EXIT
trap exit HUP INT TERM PIPE
cd "$folder"

echo nobody:200000:65536 >$cache/ids
rm -rf $cache/home/run
for each in home home/run home/.config home/.config/containers; do
  install -d -o nobody $cache/$each
done
printf '[storage]\ndriver = "overlay"\n' >$cache/home/.config/containers/storage.conf
cat >$cache/home/.config/containers/containers.conf <<END
[containers]
default_ulimits = []
[engine]
cgroup_manager = "cgroupfs"
events_logger = "none"
lock_type = "file"
pull_policy = "never"
runtime = "runc"
END

chmod 755 .
podman image exists localhost/base || podman import --quiet $cache/base.tar localhost/base >/dev/null
with_jdk=localhost/jdk:$(cksum <"$jdk/release" | tr ' ' -)
if ! podman image exists "$with_jdk"; then
  mkdir jdk
  tar -C "$jdk" -ch --exclude=src.zip --exclude='*.jsa' . | tar -x -C jdk
  printf 'FROM localhost/base\nCOPY . /opt/jdk\nENV JAVA_HOME=/opt/jdk\n' >jdk/Containerfile
  build --tag "$with_jdk" jdk
  rm -rf jdk
fi

mkdir -p dist/target
cp -R "$checkout/dist/target/jmpi" dist/target/
cp "$checkout/Containerfile" "$checkout/.dockerignore" .
chmod -R a+rX .
set -- --build-arg BASE=localhost/base --build-arg JDK="$with_jdk" .
build --target runtime --tag localhost/runtime "$@"
build --tag localhost/jmpi "$@"
echo ready
read -r _ || true
