#!/bin/sh
# What the tests across hosts need. They start these servers by themselves, on test hosts.
set -eu
. "$(dirname "$0")/../install.sh"
install_packages iproute2 util-linux bsdutils openssh-client openssh-server tcsh fish \
  munge slurmctld slurmd slurm-client slurmdbd mariadb-server-core mariadb-client-core
