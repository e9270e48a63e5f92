#!/bin/sh
# What the operator's tests need: a Kubernetes control plane from conda-forge, and MPICH as the MPI
# of a foreign image. The tests look for the former in JMPI_KUBERNETES, whose default is the same.
set -eu
. "$(dirname "$0")/../install.sh"
folder=${JMPI_KUBERNETES:-$HOME/.cache/jmpi-kubernetes}
if [ ! -x "$folder/bin/kube-apiserver" ]; then
  install_conda "$folder" kubernetes-server=1.34 kubernetes-client=1.34 etcd
fi
install_packages mpich libmpich-dev
