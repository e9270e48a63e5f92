# Sourced by the scripts in setup.d.

# Installs those of these Debian packages that are missing.
install_packages() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Installs packages of conda-forge in the folder $1. Debian 12 has neither them nor micromamba.
install_conda() {
  if ! command -v micromamba >/dev/null; then
    shift
    echo "$0: micromamba is needed to install $* from conda-forge. It is a single program;" \
      "get it as the Mamba project's manual says, put it on PATH, and run this again." >&2
    return 1
  fi
  micromamba create -q -y --override-channels -c conda-forge -p "$@"
}
