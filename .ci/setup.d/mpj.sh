#!/bin/sh
# MPJ Express's jar: the tests compile programs against it, and run them on jmpi.
set -e
if [ ! -e /usr/share/java/mpj.jar ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends libmpj-java
fi
