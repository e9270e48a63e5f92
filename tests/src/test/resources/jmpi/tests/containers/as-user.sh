#!/bin/sh
# usage: as-user.sh COMMAND...
# Runs a command as the user nobody, set up for rootless Podman and Apptainer, as users of a cluster
# run them. The ids that Podman needs are granted by mounts that only this command sees.
cache=/var/cache/jmpi-containers
# shellcheck disable=SC2016
exec unshare --mount sh -ec '
  mount --bind "$0/ids" /etc/subuid
  mount --bind "$0/ids" /etc/subgid
  exec setpriv --reuid nobody --regid nogroup --clear-groups env -i ${JMPI_JAVA:+"JMPI_JAVA=$JMPI_JAVA"} \
    HOME="$0/home" XDG_RUNTIME_DIR="$0/home/run" PATH="/usr/bin:/usr/sbin:$0/apptainer/bin" "$@"
' $cache "$@"
