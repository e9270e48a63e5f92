# Starts the agent's JVM, on a host or in a container. It keeps to the rules of host.sh.

is_ascii() {
  case $(locale charmap 2>/dev/null) in '' | ANSI_X3.4-1968 | US-ASCII) return 0 ;; esac
  return 1
}

# A login often has no locale, or one that is not installed, and Java would then turn all but ASCII
# in arguments and paths into '?'.
mend_locale() {
  is_ascii && export LC_CTYPE=C.UTF-8 && [ -n "$LC_ALL$LANG" ] && is_ascii && export LC_ALL=C.UTF-8
}

# The C library would reserve 64 MiB of a limited address space for each thread that allocates.
limit_malloc() {
  [ "$(ulimit -v 2>/dev/null)" = unlimited ] || export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-1}"
}

# Whether jmpi's folder has a start-up cache that this Java made from these jars.
has_startup_cache() {
  j_aot=$j_jmpi/lib/cache/agent.aot
  [ -z "$j_options" ] &&
    [ "$j_java" -ef "${j_aot%/*}/java" ] && [ "$j_aot" -nt "${j_java%/*}/../lib/modules" ] || return
  for j_jar in "$j_jmpi/lib/tools/jmpi-launcher.jar" "$j_jmpi/lib/jmpi-core.jar"; do
    [ "$j_aot" -nt "$j_jar" ] && [ "$j_jar" -ef "${j_aot%/*}/${j_jar##*/}.cached" ] || return
  done
}

# Runs $j_java on the jmpi in $j_jmpi, with these options and main class.
become_agent() {
  mend_locale
  limit_malloc
  j_options=$JDK_JAVA_OPTIONS$JAVA_TOOL_OPTIONS$_JAVA_OPTIONS
  has_startup_cache && set -- "-XX:AOTCache=$j_aot" '-Xlog:aot*=off,cds*=off' \
    -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0 -XX:-AOTReplayTraining \
    "-Djmpi.home=$j_jmpi" "$@"
  # A JVM refuses two choices of a collector.
  case $j_options in *-XX:+Use*GC*) ;; *) set -- -XX:+UseSerialGC "$@" ;; esac
  exec "$j_java" -cp "$j_jmpi/lib/tools/jmpi-launcher.jar" "$@"
}
