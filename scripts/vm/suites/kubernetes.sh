# The operator, as a pod from its own image, on real kubelets and containerd.
# packages: docker.io containerd runc containernetworking-plugins openssl
# conda: kubernetes-server=1.34 kubernetes-client=1.34 etcd coredns
. /out/scripts/kubernetes.sh
start_kubernetes >/out/start.log
examples=/checkout/jmpi-operator/examples

# usage: await_field OBJECT JSONPATH PATTERN. One kubectl watches, since each takes long to start.
await_field() {
  local line
  while read -r line; do
    echo "$line"
    if [[ $line =~ $3 ]]; then kill $! && return; fi
  done < <(exec timeout 1500 kubectl get "$1" --watch -o "jsonpath=$2{'\\n'}")
  kubectl get jmpi,pods -o wide
  return 1
}

await_cluster() {
  await_field "mpicluster/$1" '{.status.phase}: {.status.conditions[0].reason}: {.status.conditions[0].message}' "$2"
}

await_job() {
  await_field "mpijob/$1" '{.status.result}: {.status.message}' "$2"
}

# usage: submit NAME COMMAND [FIELD]
submit() {
  kubectl create --validate=false -f - <<END
apiVersion: jmpi.alt/v1
kind: MpiJob
metadata: {name: $1}
spec:
  jobName: $1
  clusterName: demo
  command: |
    $2
  ${3:-}
END
}

output_of() {
  cat /srv/jmpi/demo/jobs/"$1"-*/std{out,err}
}

a_volume_that_cannot_be_written_is_not_ready() {
  mkdir -m 755 /srv/jmpi/demo
  sed 's/memoryPerNode: .*/memoryPerNode: 512/' $examples/cluster.yaml | kubectl apply --validate=false -f -
  await_cluster demo '^Waiting: NotWritable: .*Permission denied'
}

the_cluster_is_ready_once_it_can_be() {
  chmod 1777 /srv/jmpi/demo
  await_cluster demo '^Ready: .*2 of 2'
}

minife_on_two_pods_gives_the_residual_of_one_host() {
  sed "s/jmpirun/$jmpirun/; /deadlineSeconds/d" $examples/minife.yaml | kubectl apply --validate=false -f -
  await_job minife '^[A-Z]' | contains '^Succeeded'
  kubectl get mpijob/minife -o 'jsonpath={.status.stdout}' | contains "$residual"
}

full_heaps_give_errors_and_not_a_kill() {
  cp /work/FillHeap.class /srv/jmpi/demo
  submit fill "$jmpirun -cp /nfs FillHeap"
  await_job fill '^[A-Z]' | contains '^Succeeded'
  output_of fill | contains . | grep -c OutOfMemoryError | contains '^2$'
}

kills_for_memory_are_reported_as_such() {
  submit launcher 'tail /dev/zero'
  submit node "$jmpirun -np 1 tail /dev/zero"
  await_job launcher '^[A-Z]' | contains '^Failed: the launcher ran out of memory'
  await_job node '^Failed: .*demo-0 ran out of memory'
  await_cluster demo '^Ready'
}

a_job_fails_when_its_pod_is_deleted_and_the_next_job_runs() {
  # shellcheck disable=SC2016
  submit cut "$jmpirun"' sh -c "touch /nfs/up.\$JMPI_RANK; sleep 9999"'
  submit next "$jmpirun hostname"
  await 1500 test -e /srv/jmpi/demo/up.0 -a -e /srv/jmpi/demo/up.1
  kubectl delete pod demo-1 --grace-period=1 --wait=false
  await_job cut '^[A-Z]' | contains '^Failed'
  output_of cut | contains demo-1
  await_job next '^[A-Z]' | contains '^Succeeded'
  output_of next | contains '^demo-0$' | contains '^demo-1$'
}

a_malleable_job_follows_the_cluster_down_and_up() {
  submit plate "$jmpirun --min-np 1 laplace --size 100 --iterations 1000000000"
  await 1500 sh -c '[ "$(pgrep -fc -- "[-]-size 100 ")" -ge 4 ]'
  for nodes in 1 2; do
    kubectl scale mpicluster/demo --replicas=$nodes
    await 1500 sh -c "grep -E 'resized .* to $nodes rank' /srv/jmpi/demo/jobs/plate-*/stderr"
    await_cluster demo "^Ready: .*$nodes of $nodes"
  done
  output_of plate
  await_job plate '' | contains '^:$'
  kubectl delete mpijob/plate
}

the_probe_measures_the_pods_disks_and_network() {
  jmpibench probe --mpicluster demo --jmpirun=--host-timeout=300 --megabytes 4 --seconds 1 --repetitions 1 | contains tcp-bandwidth
}

a_launcher_whose_volume_cannot_be_mounted_says_so_and_leaves_the_queue() {
  mv /srv/jmpi /srv/away
  submit stuck true 'startDeadlineSeconds: 60'
  submit after true
  await_job stuck '^[A-Z]' >stuck || true
  mv /srv/away /srv/jmpi
  contains '^Failed: .*not start.*FailedMount.*/srv/jmpi' <stuck
  await_job after '^[A-Z]' | contains '^Succeeded'
}

check a_volume_that_cannot_be_written_is_not_ready
check the_cluster_is_ready_once_it_can_be
check minife_on_two_pods_gives_the_residual_of_one_host
check a_job_fails_when_its_pod_is_deleted_and_the_next_job_runs
check a_malleable_job_follows_the_cluster_down_and_up
check kills_for_memory_are_reported_as_such
check a_launcher_whose_volume_cannot_be_mounted_says_so_and_leaves_the_queue
check full_heaps_give_errors_and_not_a_kill
check the_probe_measures_the_pods_disks_and_network
