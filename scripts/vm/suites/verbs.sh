# --transport ofi with libfabric's verbs provider, over the kernel's software RoCE.
# packages: rdma-core ibverbs-providers ibverbs-utils libfabric1 libfabric-bin
# maven: -pl jmpi-core -am -DskipTests package dependency:copy-dependencies dependency:copy
# maven: -Dartifact=org.junit.platform:junit-platform-console-standalone:6.1.3
# qemu: -m 3G

# What the installation of a library that libfabric needs would have done.
ln -s /usr/lib/libpsm1/libpsm_infinipath.so.1.* /usr/lib/x86_64-linux-gnu/libpsm_infinipath.so.1
ldconfig
modprobe -a veth crc32_generic rdma_rxe rdma_ucm ib_uverbs
ip link add roce0 up type veth peer name roce1
ip link set roce1 up
ip address add 10.8.0.1/24 dev roce0
rdma link add rxe0 type rxe netdev roce0
chmod a+rw /dev/infiniband/*
# The software device refuses the inline size that the provider would ask for.
export FI_PROVIDER=verbs FI_VERBS_IFACE=roce0 FI_VERBS_INLINE_SIZE=0
ulimit -l unlimited

# usage: rdm_pingpong PORT VARIABLE=VALUE...
rdm_pingpong() {
  env "${@:2}" timeout 120 fi_pingpong -e rdm -B "$1" 2>&1 &
  await 60 sh -c "ss -Hltn sport $1 | grep -q ."
  env "${@:2}" timeout 120 fi_pingpong -e rdm -P "$1" 10.8.0.1 2>&1 || true
  kill $! 2>/dev/null || true
}

# This is why jmpi lowers FI_UNIVERSE_SIZE.
rxm_asks_for_a_longer_completion_queue_than_the_device_has() {
  ibv_devinfo -v | contains 'max_cqe:.*32767'
  rdm_pingpong 4001 FI_LOG_LEVEL=warn | contains 'unable to open MSG CQ'
  rdm_pingpong 4002 FI_UNIVERSE_SIZE=128 FI_OFI_RXM_USE_SRX=1 FI_OFI_RXM_MSG_RX_SIZE=512 |
    contains '^64 +10 +=10'
}

minife_gives_the_same_residual() {
  as_user jmpirun -np 2 --transport ofi minife -nx 20 -ny 20 -nz 20 | contains "$residual"
}

the_contract_tests_pass() {
  local core=/checkout/jmpi-core/target contract=jmpi.internal.runtime.TransportContractTest
  cp -r $core/{classes,test-classes,dependency} /work
  cp /checkout/target/dependency/*standalone* dependency
  java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED \
    --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED \
    -cp "$(echo dependency/*standalone*):classes:test-classes:dependency/*" \
    org.junit.platform.console.ConsoleLauncher execute --disable-banner --disable-ansi-colors \
    --select-unique-id "[engine:junit-jupiter]/[class-template:$contract]/[class-template-invocation:#1]" \
    --select-class jmpi.internal.transport.ofi.OfiTransportTest |
    contains '"ofi"' | contains OfiTransportTest | contains ' 0 tests aborted' | contains ' 0 tests failed'
}

a_low_limit_on_locked_memory_is_named_with_the_need_and_the_fix() {
  ulimit -l 8192
  { as_user jmpirun -np 2 --transport ofi minife 2>&1 && exit 1 || true; } |
    contains 'on \S+ cannot use libfabric.*ulimit -l .* 8192 KiB .* needs 65536 KiB; raise memlock'
}

a_check_of_hosts_shows_the_device_and_that_it_is_not_used() {
  as_user jmpirun --check-hosts 2>&1 | contains ' rxe0 +verbs ' | contains 'add --transport ofi'
}

check rxm_asks_for_a_longer_completion_queue_than_the_device_has
check minife_gives_the_same_residual
check the_contract_tests_pass
check a_low_limit_on_locked_memory_is_named_with_the_need_and_the_fix
check a_check_of_hosts_shows_the_device_and_that_it_is_not_used
