#!/bin/sh
# Fashion-MNIST, of which the tests of train learn a small part.
set -eu
. "$(dirname "$0")/../install.sh"
install_packages dataset-fashion-mnist
