# Binding on two sockets, each a NUMA node with two cores and 768 MiB.
# qemu: -smp 4,sockets=2,cores=2 -m 1536M
# qemu: -object memory-backend-ram,id=m0,size=768M -numa node,nodeid=0,cpus=0-1,memdev=m0
# qemu: -object memory-backend-ram,id=m1,size=768M -numa node,nodeid=1,cpus=2-3,memdev=m1

# usage: ranks_get 'RANK CPUS POLICY;...' OPTION... Each rank asks the kernel how it is bound.
ranks_get() {
  # shellcheck disable=SC2016
  as_user $jmpirun "${@:2}" sh -c 'echo $JMPI_RANK $(grep Cpus_allowed_list /proc/self/status | cut -f 2) \
    $(head -n 1 /proc/self/numa_maps | cut -d " " -f 2)' | sort | paste -sd ';' | contains "^$1\$"
}

ranks_go_round_the_numa_nodes() {
  ranks_get '0 0-1 bind:0;1 2-3 bind:1' -np 2 --map-by numa
}

ranks_go_round_the_sockets_and_get_a_core_each() {
  ranks_get '0 0 bind:0;1 2 bind:1;2 1 bind:0;3 3 bind:1' -np 4 --map-by socket --bind-to core
}

minife_gives_the_same_residual_when_bound() {
  as_user $jmpirun -np 2 --map-by numa --report-bindings minife -nx 20 -ny 20 -nz 20 2>&1 |
    contains "$residual" | contains 'rank 1 .*CPUs 2-3 .*NUMA node 1'
}

full_heaps_on_one_numa_node_give_errors_and_not_a_kill() {
  as_user $jmpirun -np 2 --bind-to core -cp /work FillHeap | grep -c OutOfMemoryError | contains '^2$'
}

check ranks_go_round_the_numa_nodes
check ranks_go_round_the_sockets_and_get_a_core_each
check minife_gives_the_same_residual_when_bound
check full_heaps_on_one_numa_node_give_errors_and_not_a_kill
