#!/bin/sh
# Grid Engine's programs, which the tests start on test hosts. The packages are only unpacked,
# since installing them would set up a cluster and a mail server on this machine.
set -eu
[ ! -x /usr/lib/gridengine/sge_qmaster ] || exit 0
. "$(dirname "$0")/../install.sh"
install_packages libdb5.3 libhwloc15 libjemalloc2 libmunge2 libtirpc3
cache=/var/cache/jmpi-gridengine
mkdir -p $cache
cd $cache
apt-cache show gridengine-master >/dev/null 2>&1 || apt-get update -qq
apt-get download -qq gridengine-common gridengine-client gridengine-master gridengine-exec
for package in *.deb; do dpkg -x "$package" .; done
ln -s $cache/usr/share/gridengine /usr/share/
ln -s $cache/usr/lib/gridengine /usr/lib/
