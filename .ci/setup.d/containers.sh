#!/bin/sh
# Podman, Apptainer, and a base for the image that needs no registry. The base is made only once.
set -eu
. "$(dirname "$0")/../install.sh"
cache=/var/cache/jmpi-containers
mkdir -p $cache

make_base() {
  rm -rf $cache/base
  unshare --mount debootstrap --variant=minbase bookworm $cache/base >$cache/base.log 2>&1 ||
    { cat $cache/base.log; exit 1; }
  (cd $cache/base && rm -rf var/cache/apt/* var/lib/apt/lists/* usr/share/doc usr/share/locale)
  tar -C $cache/base -cf $cache/base.new .
  mv $cache/base.new $cache/base.tar
  rm -rf $cache/base
}

install_packages debootstrap
[ -f $cache/base.tar ] || make_base &
base=$!
[ -x $cache/apptainer/bin/apptainer ] ||
  install_conda $cache/apptainer apptainer &
apptainer=$!
install_packages podman runc catatonit uidmap
wait $base
wait $apptainer
