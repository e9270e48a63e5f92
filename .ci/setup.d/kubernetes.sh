#!/bin/sh
# What the operator's tests need: a Kubernetes control plane from conda-forge, and MPICH as the MPI
# of a foreign image. The tests look for the former in JMPI_KUBERNETES, whose default is the same.
set -eu
folder=${JMPI_KUBERNETES:-$HOME/.cache/jmpi-kubernetes}
if [ ! -x "$folder/bin/kube-apiserver" ]; then
  micromamba create -q -y -p "$folder" --override-channels -c conda-forge \
    kubernetes-server=1.34 kubernetes-client=1.34 etcd
fi
if ! dpkg -s mpich libmpich-dev >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends mpich libmpich-dev
fi
