# What jmpirun asks of a host before its agent runs. POSIX sh; the variables start with j_, since
# an exported one of the same name would reach the ranks changed.

j_newline='
'

say() { printf 'jmpi-host-1 %s\n' "$*"; }

fail() { printf '%s\n' "$*" >&2; exit 1; }

lack() { j_lacks="$j_lacks $1"; }

# What a Java runtime must be built for. One for glibc does not run on musl, as in Alpine.
system() {
  set -- /lib/ld-musl-*
  if [ -e "$1" ] && ! getconf GNU_LIBC_VERSION >/dev/null 2>&1; then echo "$(uname -sm) musl"
  else uname -sm
  fi
}

# Becomes the agent if nothing is lacking, and otherwise says what is.
start() {
  if [ -z "$j_lacks" ]; then
    say started
    become_agent "$@"
  fi
  [ -n "$j_cache" ] || find_cache
  say "system $(system)"; say "cache $j_cache"; say "lacks$j_lacks"; say done
  j_lacks=
}

# Reading the release file is quicker than starting a JVM.
is_java() {
  [ -x "$1/bin/java" ] && [ -r "$1/release" ] || return
  while IFS='="' read -r j_key j_empty j_value; do
    if [ "$j_key" = JAVA_VERSION ]; then
      [ "${j_value%%[!0-9]*}" -ge 25 ] 2>/dev/null && j_java=$1/bin/java
      return
    fi
  done <"$1/release"
  return 1
}

# The argument is the Java that runs jmpirun. It may be there, but built for another processor.
find_java() {
  is_java "${JMPI_JAVA%/bin/java}" && return
  [ "$2" = "$(system)" ] && is_java "$1" && return
  is_java "$JAVA_HOME" && return
  j_path=$(command -v java) && j_real=$(readlink -f "$j_path") && is_java "${j_real%/bin/java}" &&
    return
  for j_home in /usr/lib/jvm/* /usr/lib64/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home; do
    [ "$j_home" != "$1" ] && is_java "$j_home" && return
  done
  return 1
}

# Whether the files are the very ones that jmpirun sees, by inode, time and size.
same() {
  j_expected=$1; shift
  [ "$(stat -L -c '%i %Y %s' "$@" 2>/dev/null || stat -L -f '%i %m %z' "$@" 2>/dev/null)" \
    = "$j_expected" ]
}

# Whether a folder has files with a copy's hash. After those two come each file's name and heading.
# Its other files are used too, so it must not be another user's to fill.
holds() {
  j_hash=$1 j_folder=$2; shift 2
  [ -n "$(find "$j_folder/." -prune \( -user 0 -o -user "$(id -u)" \) ! -perm -o+w)" ] || return
  case $(cd "$j_folder" && while [ $# -gt 0 ] && printf '%s\000%s' "$1" "$2" && cat "$1"; do
    shift 2; done | sha256sum) in "$j_hash"*) return 0 ;; esac
  return 1
} 2>/dev/null

find_cache() {
  j_cache=${XDG_CACHE_HOME:-$HOME/.cache}/jmpi/copies-1
  (umask 077; mkdir -p "$j_cache") 2>/dev/null && [ -w "$j_cache" ] || use_local_cache
}

use_local_cache() {
  j_cache=${TMPDIR:-/tmp}/jmpi-$(id -u)-copies-1
  (umask 077; mkdir -p "$j_cache") && [ -O "$j_cache" ] && [ ! -h "$j_cache" ] ||
    fail "no folder for copies can be made under $HOME/.cache, nor as $j_cache"
}

cached() { [ -d "$j_cache/$1" ] && touch -c "$j_cache/$1"; }

# head may read ahead, so jmpirun sends nothing after these bytes until it has the answer. BSD's
# head refuses a count of 0.
receive() {
  j_new=$(mktemp -d "$j_cache/new.XXXXXXXX") || exit
  trap 'rm -rf "$j_new"' EXIT
  trap exit HUP PIPE TERM
  { [ "$1" -eq 0 ] || head -c "$1"; } >"$j_new/.bytes" && [ $(wc -c <"$j_new/.bytes") -eq "$1" ] ||
    fail "could not write $1 bytes to $j_cache; free space there, or set XDG_CACHE_HOME"
  say done
}

# Cuts a file out of the received bytes: name, position from 1, size, mode.
unpack() {
  case $1 in */*) mkdir -p "$j_new/${1%/*}" ;; esac
  if [ "$3" -eq 0 ]; then : >"$j_new/$1"
  else tail -c "+$2" "$j_new/.bytes" 2>/dev/null | head -c "$3" >"$j_new/$1"
  fi && chmod "$4" "$j_new/$1" ||
    fail "could not write to $j_cache; free space there, or set XDG_CACHE_HOME"
}

# The class archive halves the time that a JVM takes to start.
prepare_java() {
  "$j_new/bin/java" -Xshare:dump >/dev/null 2>&1 || "$j_new/bin/java" -version >/dev/null ||
    fail "the Java runtime that was copied does not run there; install Java 25 on that host"
}

# A copy appears whole or not at all. Where hosts share the cache, all but one lose the race, and
# their mv puts their folder inside the winner's.
keep() {
  rm -f "$j_new/.bytes"
  [ -d "$j_cache/$1" ] || mv "$j_new" "$j_cache/$1" || [ -d "$j_cache/$1" ] || exit
  rm -rf "$j_new" "$j_cache/$1/${j_new##*/}"
  trap - EXIT HUP PIPE TERM
  find "$j_cache" -mindepth 1 -maxdepth 1 -mtime +30 -exec rm -rf {} + 2>/dev/null
  say done
}

# Passes on the lines of a command as answers.
tell() {
  while IFS= read -r j_line; do say "$1 $j_line"; done
}

# The shell reads its script ahead, but read takes no more than one line.
serve() {
  while IFS= read -r j_request; do eval "$j_request"; done
  exit
}
