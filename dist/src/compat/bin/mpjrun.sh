#!/bin/sh
# MPJ Express's own name for mpjrun.
exec "$(dirname "$(readlink -f "$0")")/mpjrun" "$@"
