#!/bin/sh
# usage: control-plane.sh FOLDER PROGRAMS INSTALL_FILE API_PORT ETCD_PORT PEER_PORT
# Starts Kubernetes' control plane on loopback, applies the install file, and prints "ready". When
# its input closes, so also when the tests are killed, it ends them and removes the pods' hosts.
set -eu
folder=$1 bin=$2 install=$3 api=$4 etcd=http://127.0.0.1:$5 peer=http://127.0.0.1:$6
prefix=${folder##*/}
cd "$folder"

started=
remove() {
  # shellcheck disable=SC2086
  kill -KILL $started $(cat operator.pid) || true
  for host in /run/netns/"$prefix"-*; do
    ip netns pids "${host##*/}" | xargs -r kill -KILL || true
    ip netns delete "${host##*/}" || true
  done
  wait
  rm -rf "$folder"
} 2>/dev/null
trap remove EXIT
trap exit HUP INT TERM PIPE

start() {
  program=$1
  shift
  GOGC=400 "$bin/$program" "$@" </dev/null >"$program.log" 2>&1 &
  started="$started $!"
}

admin() {
  "$bin/kubectl" --kubeconfig admin.conf --cache-dir cache "$@"
}

# Pods hang on this bridge, which leads nowhere else.
ip netns add "$prefix-switch"
ip -n "$prefix-switch" link add switch up type bridge

start etcd --data-dir etcd --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
  --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" \
  --initial-cluster "default=$peer" --heartbeat-interval 50 --election-timeout 250
# No controller would lift the taint of a new node. OpenShift has the plugin that is added.
start kube-apiserver --etcd-servers "$etcd" --cert-dir certificates \
  --bind-address 127.0.0.1 --advertise-address 127.0.0.1 --secure-port "$api" \
  --endpoint-reconciler-type none --service-cluster-ip-range 127.1.0.0/24 \
  --token-auth-file tokens --authorization-mode RBAC \
  --service-account-issuer "https://127.0.0.1:$api" \
  --service-account-key-file accounts.key --service-account-signing-key-file accounts.key \
  --disable-admission-plugins TaintNodesByCondition \
  --enable-admission-plugins OwnerReferencesPermissionEnforcement
tries=0
until [ -s certificates/apiserver.crt ] && admin get --raw /readyz >/dev/null 2>&1; do
  [ $((tries += 1)) -lt 180 ] || { tail -n 5 ./*.log; exit 1; }
  sleep 0.5
done

# Before the garbage collector starts, which looks for new kinds only twice a minute.
admin apply -f "$install" >/dev/null
admin wait --for condition=Established --timeout 60s crd --all >/dev/null
controllers=statefulset,job,deployment,replicaset,garbagecollector,serviceaccount
controllers=$controllers,clusterrole-aggregation,persistentvolume-binder,pvc-protection,pv-protection
start kube-controller-manager --kubeconfig admin.conf --secure-port 0 --leader-elect=false \
  --controllers "$controllers" --flex-volume-plugin-dir "$folder/plugins"
start kube-scheduler --kubeconfig admin.conf --secure-port 0 --leader-elect=false
echo ready
read -r _ || true
