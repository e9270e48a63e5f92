#!/bin/sh
# What jmpiq's tests need besides Slurm and Chromium: Network UPS Tools. The packages leave it
# unconfigured, so that it watches no UPS; the tests start a server of their own, on a test host.
set -eu
. "$(dirname "$0")/../install.sh"
install_packages nut-server nut-client
