#!/bin/sh
# What jmpibench's tests need: a browser and a font for its page, and a native MPI as a peer.
set -eu
packages="chromium fontconfig fonts-dejavu-core gcc libopenmpi-dev openmpi-bin"
# shellcheck disable=SC2086
if ! dpkg -s $packages >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
fi
