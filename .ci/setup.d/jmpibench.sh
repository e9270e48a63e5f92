#!/bin/sh
# What jmpibench's tests need: a browser and a font to show its page, and a native MPI as a peer.
set -eu
. "$(dirname "$0")/../install.sh"
install_packages chromium fontconfig fonts-dejavu-core gcc libopenmpi-dev openmpi-bin
