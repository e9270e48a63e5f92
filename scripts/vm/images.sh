# Docker, and the images that it builds from the Containerfile. /var/lib/docker is a disk that
# --keep keeps, so that a later run builds only the layers that have changed.

# usage: start_docker [OPTION...]
start_docker() {
  daemon dockerd dockerd --bridge=none --iptables=false "$@"
  await 600 docker info
}

stop_docker() {
  kill "$(cat /run/docker.pid)"
  await 120 test ! -e /run/docker.pid
}

# usage: build_images TARGET... Builds jmpi:0.1.0 for "jmpi", and jmpi-operator:0.1.0 for "operator".
build_images() {
  local context=/srv/context jdk target name
  mkdir -p /var/lib/docker $context/{dist,jmpi-operator}/target
  mount /dev/vdb /var/lib/docker
  start_docker
  jdk=jdk:$(cat "$JAVA_HOME/release" /usr/lib/os-release | cksum | cut -d' ' -f1)
  if ! docker image inspect "$jdk" >/dev/null 2>&1; then
    docker import /srv/base.tar base
    cp /srv/base.tar /srv/jdk.tar
    tar -rf /srv/jdk.tar -C / --exclude='*.jsa' "${JAVA_HOME#/}"
    docker import --change "ENV JAVA_HOME=$JAVA_HOME" /srv/jdk.tar "$jdk"
  fi
  cp /checkout/{Containerfile,.dockerignore} $context
  cp -a /opt/jmpi $context/dist/target
  cp -a /checkout/jmpi-operator/target/operator $context/jmpi-operator/target
  for target; do
    [ "$target" = jmpi ] && name=jmpi || name=jmpi-$target
    docker build --network=host -f $context/Containerfile --target "$target" -t "$name:0.1.0" \
      --build-arg BASE=base --build-arg JDK="$jdk" $context
  done
}
