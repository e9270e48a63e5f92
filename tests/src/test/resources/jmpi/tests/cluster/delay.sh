#!/bin/sh
# usage, on the head node: delay.sh HOST MILLISECONDS
# Delays a test host's link in both directions. It needs no netem, which not every kernel has.
set -eu
ip -batch - <<END
tuntap add dev near-$1 mode tap
tuntap add dev far-$1 mode tap
link add cable-$1 type bridge
link set to-$1 master cable-$1
link set far-$1 master cable-$1 up
link set near-$1 master eth0 up
link set cable-$1 up
END
exec </dev/null >"$1/delay.log" 2>&1
vde_switch --daemon --hub --tap "far-$1" --sock "$PWD/$1/switch"
setsid -f sh -c "sleep infinity | wirefilter -v '$PWD/$1/switch:tap://near-$1' -d $2"
