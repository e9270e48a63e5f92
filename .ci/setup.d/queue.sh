#!/bin/sh
# What jmpiq's tests need besides Slurm and Chromium: Network UPS Tools. The packages leave it
# unconfigured, so that it watches no UPS; the tests start a server of their own, on a test host.
set -eu
packages="nut-server nut-client"
# shellcheck disable=SC2086
if ! dpkg -s $packages >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages
fi
