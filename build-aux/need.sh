#!/bin/sh
# Installs the Debian packages whose contents are missing; elsewhere, names them.
# usage: need.sh WHAT:PACKAGE...   WHAT is a command, header=FILE, module=NAME, or `package`.
set -eu

present() {
  case $1 in
    header=*) echo "#include <${1#*=}>" | cc -E - ;;
    module=*) pkg-config --exists "${1#*=}" ;;
    gnu-parallel) parallel --version | grep GNU ;;
    gnu-time) env time -f %M true ;;
    package) dpkg-query -W -f '${Status}' "$2" | grep 'ok installed' ;;
    *) command -v "$1" ;;
  esac
} >/dev/null 2>&1

missing=
for need; do
  present "${need%:*}" "${need#*:}" || missing="$missing ${need#*:}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "Please install your system's equivalents of these Debian packages:$missing" >&2
  exit 1
fi
if [ "$(id -u)" -eq 0 ]; then
  set -- env
elif command -v sudo >/dev/null; then
  set -- sudo env
else
  echo "There is no sudo here. As root, please run: apt-get install$missing" >&2
  exit 1
fi
echo "Installing missing packages:$missing" >&2
"$@" apt-get update -qq </dev/null || echo "The package lists could not all be updated; trying with those at hand." >&2
# shellcheck disable=SC2086 # one word for each package
"$@" DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing </dev/null >/dev/null
