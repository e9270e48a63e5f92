#!/bin/sh
# usage: gridengine.sh
# Makes a Grid Engine in $SGE_ROOT and runs its master on this host. It prints "ready" once n1 and
# n2 have a queue of two slots each, and the parallel environment "mpi".
set -eu
programs=/usr/lib/gridengine
shared=/usr/share/gridengine
PATH=$programs:$PATH
mkdir -p "$SGE_ROOT"
cd "$SGE_ROOT"
mkdir -p default/common qmaster/job_scripts spooldb execd bin utilbin
ln -s $programs "bin/$($shared/util/arch)"
ln -s $programs "utilbin/$($shared/util/arch)"
hostname >default/common/act_qmaster

# usage: with FILE NAME=VALUE... Copies a table of settings from its input, with these values.
with() {
  file=$1
  shift
  sed "s|/var/spool/gridengine|$PWD|" >"$file"
  for setting; do sed -i "s|^${setting%%=*} .*|${setting%%=*} ${setting#*=}|" "$file"; done
}

with default/common/bootstrap admin_user=none binary_path="$PWD/bin" <$shared/default-bootstrap
with global mailer=/bin/true min_uid=0 min_gid=0 login_shells=none load_report_time=1 \
  execd_params=PDC_INTERVAL=1 <$shared/default-configuration
spoolinit berkeleydb libspoolb "$PWD/spooldb" init
spooldefaults configuration global
spooldefaults complexes $shared/util/resources/centry
spooldefaults usersets $shared/util/resources/usersets
spooldefaults managers root

SGE_ND=1 sge_qmaster >qmaster.log 2>&1 &
until qconf -sh >/dev/null 2>&1; do kill -0 $! && sleep 0.1; done
qconf -ssconf | with scheduler schedule_interval=1 flush_submit_sec=1
qconf -Msconf scheduler
printf '%s\n' 'pe_name mpi' 'slots 99' 'user_lists NONE' 'xuser_lists NONE' 'start_proc_args NONE' \
  'stop_proc_args NONE' 'allocation_rule $round_robin' 'control_slaves TRUE' \
  'job_is_first_task FALSE' 'urgency_slots min' 'accounting_summary FALSE' 'qsort_args NONE' >mpi
qconf -Ap mpi
qconf -as head
qconf -ah n1,n2
qconf -sq | with queue qname=all.q hostlist=n1,n2 pe_list=mpi slots=2 load_thresholds=NONE \
  tmpdir=/run
qconf -Aq queue
echo ready
wait
