#!/bin/sh
# usage: slurm-example.sh FOLDER EXAMPLE
# Replaces what slurm.sh has written by the example's configuration. It changes only the paths, the
# daemons' user and the GPUs' device files, and leaves out the cgroups.
set -eu
cd "$1"
adapt="s,^SlurmUser=.*,SlurmUser=root,; s,/var/lib/slurm/slurmctld,$1/state,
  s,/var/lib/slurm/slurmd,$1/spool-%n,; s,/dev/nvidia,$1/gpu,; /^ProctrackType/d; /^TaskPlugin/d"
ours=$(grep -E '^(AuthInfo|MailProg|ProctrackType|TaskPlugin|Sched|SlurmdParameters)' slurm.conf)
for file in slurm.conf gres.conf slurmdbd.conf; do
  sed "$adapt" "$2/$file" >$file
done
printf '%s\n' "$ours" "AccountingStoragePass=$1/munge.socket" >>slurm.conf
echo "AuthInfo=socket=$1/munge.socket" >>slurmdbd.conf
chmod 600 slurmdbd.conf

mkdir -p /run/mysqld
printf '%s\n' '[mariadbd]' user=root "datadir=$1/database" skip-networking skip-grant-tables \
  innodb-log-file-size=8M innodb-flush-method=nosync debug-no-sync >database.cnf
mariadb-install-db --defaults-file="$1/database.cnf" --skip-test-db --skip-name-resolve
