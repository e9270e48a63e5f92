#!/bin/sh
# MPJ Express's jar: the tests compile programs against it, and run them on jmpi.
set -e
. "$(dirname "$0")/../install.sh"
install_packages libmpj-java
