# Kubernetes inside the guest: a control plane, CoreDNS, and two workers, each with a kubelet and a
# containerd of its own. Pods hang on one bridge. There is no kube-proxy, and no network policy.
. /out/scripts/images.sh
kube=/srv/kube
export KUBECONFIG=$kube/admin.conf GOGC=400

start_control_plane() {
  local token
  token=$(head -c 16 /dev/urandom | od -An -tx1 | tr -d ' ')
  echo "$token,admin,admin,system:masters" >$kube/tokens
  openssl ecparam -name prime256v1 -genkey -noout -out $kube/key
  openssl req -x509 -key $kube/key -subj /CN=kubernetes -addext subjectAltName=IP:10.96.0.1 -out $kube/crt
  cat >$KUBECONFIG <<END
apiVersion: v1
kind: Config
clusters: [{name: test, cluster: {server: "https://10.96.0.1", certificate-authority: $kube/crt}}]
users: [{name: test, user: {token: "$token"}}]
contexts: [{name: test, context: {cluster: test, user: test}}]
current-context: test
END
  # The API server listens on its Service's own address, so pods reach it without a proxy.
  ip address add 10.96.0.1/32 dev switch
  daemon etcd etcd --data-dir $kube/etcd --listen-client-urls http://127.0.0.1:2379 \
    --advertise-client-urls http://127.0.0.1:2379 --heartbeat-interval 1000 --election-timeout 5000
  daemon kube-apiserver kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address 10.9.0.1 --secure-port 443 --service-cluster-ip-range 10.96.0.0/24 \
    --tls-cert-file $kube/crt --tls-private-key-file $kube/key --token-auth-file $kube/tokens \
    --authorization-mode RBAC --service-account-issuer https://10.96.0.1 \
    --service-account-key-file $kube/key --service-account-signing-key-file $kube/key \
    --kubelet-preferred-address-types InternalIP --enable-priority-and-fairness=false
  await 900 kubectl get --raw /readyz
  # Before the garbage collector starts, which looks for new kinds only twice a minute.
  sed 's|JMPI_VOLUME_ROOT, value: ""|JMPI_VOLUME_ROOT, value: /srv/jmpi|' \
    /checkout/jmpi-operator/deploy/jmpi-operator.yaml | kubectl apply --validate=false -f -
  # An emulated operator misses its client's limit of 10 s, and has no time to spare for its JIT.
  kubectl -n jmpi-system set env deployment/jmpi-operator KUBERNETES_{REQUEST,CONNECTION}_TIMEOUT=600000 \
    'JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote'
  kubectl label namespace default pod-security.kubernetes.io/enforce=restricted
  start_controllers
}

start_controllers() {
  local needed=statefulset,job,deployment,replicaset,garbagecollector,serviceaccount,endpointslice
  needed=$needed,persistentvolume-binder,root-ca-cert-publisher,nodelifecycle
  daemon kube-controller-manager kube-controller-manager --kubeconfig $KUBECONFIG --secure-port 0 \
    --leader-elect=false --root-ca-file $kube/crt --service-account-private-key-file $kube/key \
    --node-monitor-grace-period 10m --controllers $needed
  daemon kube-scheduler kube-scheduler --kubeconfig $KUBECONFIG --secure-port 0 --leader-elect=false
  cat >$kube/Corefile <<END
. {
  bind 10.9.0.1
  kubernetes cluster.local {
    kubeconfig $KUBECONFIG test
    ttl 30
  }
  cache 30
}
END
  daemon coredns coredns -conf $kube/Corefile
}

# Saves jmpi's two images, and one for the process that holds a pod's namespaces.
save_images() {
  build_images jmpi operator
  tar -C /usr/bin -c busybox | docker import --change 'ENTRYPOINT ["/busybox", "sleep", "inf"]' - pause:1
  docker save -o $kube/images.tar pause:1 jmpi:0.1.0 jmpi-operator:0.1.0
  stop_docker
}

# usage: start_worker NUMBER. It has a mount namespace of its own, for the folders with fixed names.
start_worker() {
  local name=worker$1 own=$kube/worker$1
  mkdir -p "$own" "/sys/fs/cgroup/$name"
  # The daemons' polling would take most of an emulated processor from the pods.
  echo 500 >"/sys/fs/cgroup/$name/cpu.weight"
  cat >"$own/containerd.toml" <<END
version = 2
[grpc]
address = "$own/containerd.sock"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "pause:1"
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$kube/cni"}
END
  cat >"$own/kubelet.yaml" <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix://$own/containerd.sock
cgroupDriver: cgroupfs
cgroupRoot: /$name
port: 1026$1
healthzPort: 0
readOnlyPort: 0
tlsCertFile: $kube/crt
tlsPrivateKeyFile: $kube/key
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
clusterDNS: [10.9.0.1]
clusterDomain: cluster.local
makeIPTablesUtilChains: false
runtimeRequestTimeout: 10m
localStorageCapacityIsolation: false
END
  cat >"$own/start.sh" <<END
for folder in /var/lib/kubelet /var/lib/containerd /run/containerd /var/log; do
  mkdir -p \$folder $own\$folder && mount --bind $own\$folder \$folder
done
mount --make-rshared /
containerd --config $own/containerd.toml &
until [ -S $own/containerd.sock ]; do sleep 1; done
ctr --address $own/containerd.sock --timeout 20m --connect-timeout 5m --namespace k8s.io images import $kube/images.tar
exec kubelet --config $own/kubelet.yaml --kubeconfig $KUBECONFIG --hostname-override $name \
  --node-ip 10.9.0.1 --housekeeping-interval 60s
END
  daemon "$name" unshare --mount sh "$own/start.sh"
}

start_kubernetes() {
  mkdir -p $kube/cni
  mkdir -m 1777 /srv/jmpi
  cat /proc/sys/kernel/random/uuid >/etc/machine-id
  make_bridge
  cat >$kube/cni/pods.conflist <<END
{"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "switch",
  "ipam": {"type": "host-local", "subnet": "10.9.0.0/24", "routes": [{"dst": "10.96.0.1/32"}]}}]}
END
  save_images
  start_worker 1
  start_worker 2
  start_control_plane
  await 1800 kubectl wait --for=condition=Ready --timeout=60s node/worker1 node/worker2
}
