#!/bin/sh
# usage: slurm.sh FOLDER [SETTING...]
# Writes the configuration of a Slurm cluster on the test hosts n1 to n3, which uses no cgroups.
set -eu
folder=$1
shift
mkdir -p "$folder/state"
chmod 1777 "$folder" # Any user's jobs write their output here.
head -c 128 /dev/urandom >"$folder/munge.key"
chmod 600 "$folder/munge.key"
cat >"$folder/slurm.conf" <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool-%n
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd-%n.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,bf_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=n[1-3] CPUs=2 Gres=gpu:big:2
PartitionName=all Nodes=ALL Default=YES
$(printf '%s\n' "$@")
END
# Any device will do for a GPU.
ln -s /dev/null "$folder/gpu0"
ln -s /dev/zero "$folder/gpu1"
echo "Name=gpu Type=big File=$folder/gpu[0-1] Flags=nvidia_gpu_env" >"$folder/gres.conf"
# slurmd loads a cgroup plugin whatever the configuration; this one does nothing until it is used.
printf 'CgroupPlugin=cgroup/v1\nCgroupAutomount=no\n' >"$folder/cgroup.conf"
