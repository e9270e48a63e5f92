#!/bin/sh
# usage: slurm.sh FOLDER
# Writes the configuration of a Slurm cluster on the test hosts n1 to n3, which uses no cgroups.
set -eu
mkdir -p "$1/state"
head -c 128 /dev/urandom >"$1/munge.key"
chmod 600 "$1/munge.key"
cat >"$1/slurm.conf" <<END
ClusterName=test
SlurmctldHost=head
SlurmUser=root
AuthInfo=socket=$1/munge.socket
StateSaveLocation=$1/state
SlurmdSpoolDir=$1/spool-%n
SlurmctldPidFile=$1/slurmctld.pid
SlurmdPidFile=$1/slurmd-%n.pid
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
END
# Any device will do for a GPU.
ln -s /dev/null "$1/gpu0"
ln -s /dev/zero "$1/gpu1"
echo "Name=gpu Type=big File=$1/gpu[0-1] Flags=nvidia_gpu_env" >"$1/gres.conf"
# slurmd loads a cgroup plugin whatever the configuration; this one does nothing until it is used.
printf 'CgroupPlugin=cgroup/v1\nCgroupAutomount=no\n' >"$1/cgroup.conf"
