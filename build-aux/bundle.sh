#!/bin/sh
# Prints a C file that holds the named files, for src/base/bundle.h.
set -eu
echo '#include "base/bundle.h"'
n=0
for file; do
  echo "static const unsigned char file${n}[] = {"
  od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
  echo '};'
  n=$((n + 1))
done
echo 'const BundledFile bundled_files[] = {'
n=0
for file; do
  echo "{\"${file##*/}\", file$n, sizeof file$n},"
  n=$((n + 1))
done
echo '{NULL, NULL, 0}};'
