#!/bin/sh
# What the tests of --transport ofi need: Debian 12's libfabric 1.17 with its headers and
# fi_pingpong, conda-forge's libfabric 2, and the headers of version 2, which Debian 13 has.
set -eu
. "$(dirname "$0")/../install.sh"
cache=/var/cache/jmpi-libfabric
install_packages gcc libc6-dev libfabric1 libfabric-dev libfabric-bin

[ -e $cache/2/lib/libfabric.so.1 ] ||
  install_conda $cache/2 libfabric=2

if [ ! -d $cache/include ]; then
  # With lists of its own, so that the system's packages stay those of its release.
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  mkdir -p lists/partial
  # shellcheck disable=SC2016
  site=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Release: bookworm' | head -n 1)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $site trixie main" >13.list
  set -- -qq -o Dir::Etc::SourceList="$work/13.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User=root
  apt-get "$@" update
  apt-get "$@" download libfabric-dev
  dpkg-deb -x libfabric-dev_*.deb .
  mv usr/include $cache/include
fi
