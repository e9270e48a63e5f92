#!/bin/sh
# What the tests across hosts need. They start these servers by themselves, on test hosts.
set -eu
packages="iproute2 util-linux bsdutils openssh-client openssh-server tcsh fish
  munge slurmctld slurmd slurm-client slurmdbd mariadb-server-core mariadb-client-core"
# shellcheck disable=SC2086
if ! dpkg -s $packages >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
fi
