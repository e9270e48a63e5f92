#!/bin/bash
# The guest's first process. It sets the system up, runs the suite as root in /work, and powers off.
# jmpi is in /opt/jmpi, the checkout is /checkout, and what is written to /out reaches the machine.
export PATH=/opt/jmpi/bin:$JAVA_HOME/bin:/usr/sbin:/usr/bin:/opt/conda/bin HOME=/root LANG=C.UTF-8
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t cgroup2 cgroup /sys/fs/cgroup
mkdir -p /dev/pts /dev/shm /work
mount -t devpts devpts /dev/pts
mount -t tmpfs shm /dev/shm
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin && ln -s fd/1 /dev/stdout && ln -s fd/2 /dev/stderr
echo +cpuset +cpu +io +memory +pids +hugetlb >/sys/fs/cgroup/cgroup.subtree_control
mount --make-rshared /
ldconfig
for tool in iptables iptables-save iptables-restore ip6tables; do
  ln -s xtables-legacy-multi /usr/sbin/$tool
done
hostname guest
echo 127.0.0.1 localhost guest >/etc/hosts
: >/etc/resolv.conf
ip link set lo up
echo user:x:1500:1500::/work:/bin/sh >>/etc/passwd
echo user:x:1500: >>/etc/group
chmod 1777 /work
cp /out/scripts/FillHeap.class /work
cp -a /checkout/dist/target/jmpi /opt/jmpi

stty -F /dev/ttyS1 -onlcr
cd /work && bash -c '. /out/scripts/checks.sh; . /out/scripts/suite.sh; all_passed' \
  </dev/null >/dev/ttyS1 2>&1
echo $? >/out/status
kill -TERM -1
sleep 2
sync
busybox poweroff -f
