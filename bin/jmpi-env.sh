# Sourced by the commands beside it, with $root set to the folder above theirs.
# Sets $java to a Java 25 or later and $home to a built jmpi.

jmpi_fail() {
  printf '%s: %s\n' "${0##*/}" "$1" >&2
  exit "${2:-1}"
}

# Takes the java command $1 if it is new enough. Its release file is read, since that is quicker
# than starting it; only a shim, which has none, is started.
jmpi_try_java() {
  [ -f "$1" ] && [ -x "$1" ] || return 1
  jmpi_real=$1
  [ -f "${1%/*}/../release" ] || jmpi_real=$(readlink -f "$1" 2>/dev/null) || jmpi_real=$1
  jmpi_version=
  if [ -f "${jmpi_real%/*}/../release" ]; then
    while IFS='="' read -r jmpi_key _ jmpi_value _; do
      [ "$jmpi_key" = JAVA_VERSION ] && jmpi_version=$jmpi_value
    done <"${jmpi_real%/*}/../release"
  else
    jmpi_facts=$("$1" -XshowSettings:properties -version 2>&1 </dev/null)
    jmpi_version=$(printf '%s\n' "$jmpi_facts" | sed -n 's/^ *java\.version = //p')
    jmpi_real=$(printf '%s\n' "$jmpi_facts" | sed -n 's/^ *java\.home = //p')/bin/java
  fi
  [ "${jmpi_version%%[!0-9]*}" -ge 25 ] 2>/dev/null && java=$jmpi_real
}

jmpi_find_java() {
  if [ -n "${JMPI_JAVA:-}" ]; then
    jmpi_try_java "$JMPI_JAVA" || jmpi_try_java "$JMPI_JAVA/bin/java" ||
      jmpi_no_java "JMPI_JAVA=$JMPI_JAVA is not Java 25 or later"
    return
  fi
  [ -n "${JAVA_HOME:-}" ] && jmpi_try_java "$JAVA_HOME/bin/java" && return
  jmpi_try_java "$(command -v java)" && return
  for jmpi_jdk in /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home /opt/homebrew/opt/openjdk* \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    jmpi_try_java "$jmpi_jdk/bin/java" && return
  done
  jmpi_no_java "found no Java 25 or later in JAVA_HOME, on PATH or in the system's JVM folder"
}

jmpi_no_java() {
  jmpi_fail "$1. Install a JDK 25, from https://adoptium.net or as your system's package (such as \
openjdk-25-jdk), and set JMPI_JAVA to its folder if it is not found." 2
}

# Runs Maven in the checkout, on $java: the formatter and Error Prone ignore toolchains.
jmpi_maven() {
  [ -x "${java%/*}/javac" ] || jmpi_no_java "$java has no compiler, which the build needs"
  for jmpi_mvn in "$(command -v mvn)" "${MAVEN_HOME:-}/bin/mvn" "${M2_HOME:-}/bin/mvn" \
    /usr/share/maven/bin/mvn /opt/*maven*/bin/mvn /usr/local/*maven*/bin/mvn \
    "${HOME:-}/.sdkman/candidates/maven/current/bin/mvn"; do
    if [ -x "$jmpi_mvn" ]; then
      (cd "$root" && JAVA_HOME=${java%/bin/*} \
        MAVEN_OPTS="-Djansi.noreset=true --sun-misc-unsafe-memory-access=allow ${MAVEN_OPTS:-}" \
        exec "$jmpi_mvn" -B -ntp "$@")
      return
    fi
  done
  jmpi_fail "found no Maven, which the build needs. Install it from https://maven.apache.org or as \
your system's package, or set MAVEN_HOME." 2
}

jmpi_is_stale() {
  [ ! -f "$root/dist/target/built" ] || [ ! -f "$home/lib/tools/jmpi-launcher.jar" ] ||
    [ -n "$(cd "$root" && find . \( -name .git -o -name target -o -path '*/src/test' -o -path ./tests \) \
      -prune -o \( -name pom.xml -o -path '*/src/main/*' -o -path './dist/src/*' -o -path './studies/*' \) \
      -newer dist/target/built -print)" ]
}

jmpi_build() {
  jmpi_is_stale || return 0 # Another command has built it meanwhile.
  printf '%s: building jmpi in %s\n' "${0##*/}" "$root"
  # The stamp takes the time of the start, so that a file saved meanwhile counts as newer.
  rm -f "$root/dist/target/built"
  : >"$root/dist/target/started"
  jmpi_maven -q -Dquick -Dmaven.test.skip=true -pl dist -am package || return
  "$java" -cp "$home/lib/tools/jmpi-launcher.jar" jmpi.launcher.Jmpirun --build-cache
  touch -r "$root/dist/target/started" "$root/dist/target/built"
}

# Runs the build function $1, one build at a time. Without flock, a folder is the lock, and one left by a crash is named.
jmpi_build_alone() {
  mkdir -p "$root/dist/target" || exit
  if command -v flock >/dev/null; then
    (flock 7 && "$1") 7>"$root/dist/target/lock"
  else
    (
      jmpi_lock=$root/dist/target/lock.d
      [ -d "$jmpi_lock" ] && echo "${0##*/}: waiting for a build; if none runs, remove $jmpi_lock"
      until mkdir "$jmpi_lock" 2>/dev/null; do sleep 1; done
      trap 'rmdir "$jmpi_lock"' EXIT
      trap 'exit 1' HUP INT TERM
      "$1"
    )
  fi
}

jmpi_find_home() {
  home=$root
  [ -f "$root/dist/pom.xml" ] || return 0
  home=$root/dist/target/jmpi
  if [ -z "${JMPI_NO_BUILD:-}" ] && jmpi_is_stale; then
    jmpi_build_alone jmpi_build </dev/null >&2 || jmpi_fail "the build failed"
  fi
}

# Sets $cache to the start-up cache of jmpirun, if this Java made it from these jars. Arguments
# that look as if they name hosts get the one that has SSH in it; a wrong guess costs only time.
jmpi_find_cache() {
  cache=$home/lib/cache/jmpirun.aot
  case " $* ${K_MPI_JOB_ROLE:+-H }" in
  *-host* | *-machine* | *-rankfile* | *' -H '* | *' -f '* | *' -rf '*)
    [ -f "${cache%.aot}-network.aot" ] && cache=${cache%.aot}-network.aot
    ;;
  esac
  [ -z "${JDK_JAVA_OPTIONS:-}${JAVA_TOOL_OPTIONS:-}${_JAVA_OPTIONS:-}" ] &&
    [ "$java" -ef "$home/lib/cache/java" ] && [ "$cache" -nt "${java%/*}/../lib/modules" ] || cache=
  for jar in tools/jmpi-launcher.jar jmpi-core.jar; do
    [ "$cache" -nt "$home/lib/$jar" ] && [ "$home/lib/$jar" -ef "$home/lib/cache/${jar#*/}.cached" ] ||
      cache=
  done
}

# In the C locale, or one that is not installed, Java loses every letter outside ASCII in arguments,
# variables and paths. C.UTF-8 differs from C in nothing else.
jmpi_mend_locale() {
  [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ] || return 0
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  '') export LC_CTYPE=C.UTF-8 ;;
  C | POSIX) export LC_ALL=C.UTF-8 ;;
  *) case $(locale charmap 2>&1) in ANSI_X3.4-1968 | *locale:*) export LC_ALL=C.UTF-8 ;; esac ;;
  esac
}

# Under a limit on address space a JVM would reserve half of it as heap, 1 GiB for classes, and
# 64 MiB for each thread that calls malloc. A scheduler may count that against the whole job.
jmpi_fit_address_space() {
  jmpi_sizes=
  jmpi_kib=$(ulimit -v 2>/dev/null)
  [ "$jmpi_kib" -gt 0 ] 2>/dev/null || return 0
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
  jmpi_sizes="-XX:CompressedClassSpaceSize=32m -Xmx$((jmpi_kib / 16384))m"
}

# Runs one of jmpi's tools: its own JVM options, then its class path, main class and arguments.
jmpi_run() {
  jmpi_mend_locale
  jmpi_fit_address_space
  exec "$java" -XX:TieredStopAtLevel=1 -XX:-UsePerfData --enable-native-access=ALL-UNNAMED \
    -Djmpi.home="$home" $jmpi_collector $jmpi_sizes "$@"
}

# The serial collector starts soonest, but a JVM refuses two choices.
case "${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-}" in
*-XX:+Use*GC*) jmpi_collector= ;;
*) jmpi_collector=-XX:+UseSerialGC ;;
esac
jmpi_find_java
