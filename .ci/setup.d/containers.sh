#!/bin/sh
# Podman, Apptainer, and a base for the image that needs no registry. The base is made only once.
set -eu
cache=/var/cache/jmpi-containers
mkdir -p $cache

install() {
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    [ -n "${updated:-}" ] || apt-get update -qq
    updated=yes
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

make_base() {
  rm -rf $cache/base
  unshare --mount debootstrap --variant=minbase bookworm $cache/base >$cache/base.log 2>&1 ||
    { cat $cache/base.log; exit 1; }
  (cd $cache/base && rm -rf var/cache/apt/* var/lib/apt/lists/* usr/share/doc usr/share/locale)
  tar -C $cache/base -cf $cache/base.new .
  mv $cache/base.new $cache/base.tar
  rm -rf $cache/base
}

install debootstrap
[ -f $cache/base.tar ] || make_base &
base=$!
[ -x $cache/apptainer/bin/apptainer ] ||
  micromamba create -q -y -p $cache/apptainer -c conda-forge apptainer &
apptainer=$!
install podman runc catatonit uidmap
wait $base
wait $apptainer
