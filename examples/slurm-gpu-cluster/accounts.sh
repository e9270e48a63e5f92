#!/bin/sh
# usage: accounts.sh ACCOUNT USER...
# Adds a group's account and its users. Run it as root, once the controller has started.
set -eu
[ $# -ge 2 ] || { echo "usage: accounts.sh ACCOUNT USER..." >&2; exit 2; }
account=$1
shift

# A group has at most 4 of the 6 GPUs at a time, so that it cannot shut the others out. Its further
# jobs wait. A job that could never fit is refused at once.
if [ -z "$(sacctmgr --noheader list account "$account")" ]; then
  sacctmgr --immediate add account "$account" Fairshare=100 GrpTRES=gres/gpu=4
fi
if ! sacctmgr --noheader list qos normal format=flags%100 | grep -q DenyOnLimit; then
  sacctmgr --immediate modify qos normal set Flags=DenyOnLimit MaxTRESPerJob=gres/gpu=4
fi

for user; do
  sacctmgr --immediate add user "$user" Account="$account" MaxSubmitJobs=100
done
