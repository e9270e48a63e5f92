#!/bin/sh
# MPJ Express's jar: the tests compile programs against it, and run them on jmpi.
set -e
[ -e /usr/share/java/mpj.jar ] || apt-get install -y --no-install-recommends libmpj-java
