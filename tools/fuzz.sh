#!/usr/bin/env bash
# Fuzzes with libFuzzer under ASan and UBSan, in build/fuzz. Turn each finding into a test.
# usage: tools/fuzz.sh SECONDS TARGET...
# The targets are assembler, maze, lambdaman, expression, commands and protocol.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
seconds=${1:?usage: tools/fuzz.sh SECONDS TARGET...}
shift
"$root/build-aux/need.sh" clang:clang package:libclang-rt-dev
flags=(-O1 '-fsanitize=address,undefined' -fno-sanitize-recover=all)
mkdir -p "$root/build/fuzz"
cd "$root/build/fuzz"
[[ -f Makefile ]] || ../../configure --quiet CC=clang CFLAGS="${flags[*]} -fsanitize=fuzzer-no-link"
make -s -j"$(nproc)" libghostdbg.a
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r "$root/tests/data/lib" "$scratch" # for the seeds that include it
clang "${flags[@]}" -fsanitize=fuzzer -D_GNU_SOURCE -I"$root" -I"$root/src" "$root"/tests/fuzz/*.c libghostdbg.a -ljansson -lm -o "$scratch/fuzzer"

seed() {
  local file
  case $1 in
    assembler)
      cp -f "$root"/tests/inputs/ghost/* "$root"/tests/data/*.g "$root"/samples/{idiot.g,starter.g,*.ghc} "$1"
      sed -nE 's/^ *\{"(([^"\\]|\\.)*)",.*/\1/p' "$root/tests/assembler_test.c" |
        while IFS= read -r file; do printf %b "$file" >"$1/$(cksum <<<"$file")"; done
      ;;
    maze) cp -f "$root"/tests/inputs/maze/* "$root"/samples/*.txt "$1" ;;
    lambdaman) for file in "$root"/tests/conformance/lambdaman-*; do cp -f "$file/lambdaman.gcc" "$1/${file##*/}"; done ;;
    expression) sed -nE 's/^\(ghostdbg\) (printf?|assert) //p' "$root"/tests/transcripts/* | split -l 1 - "$1/" ;;
    commands) sed -nE 's/^(\(ghostdbg\) |>)//p' "$root"/tests/transcripts/* | split -l 12 - "$1/" ;;
    protocol)
      printf 'Content-Length: 46\r\n\r\n{"seq":1,"type":"request","command":"threads"}' >"$1/framed"
      sed -nE 's/^## .*//p; s/^> (\w+)$/& null/; s/^> (\w+) (.*)/{"seq":1,"type":"request","command":"\1","arguments":\2}/p' \
        "$root"/tests/protocol/* | csplit -sz -f "$1/" - '/^$/' '{*}'
      ;;
  esac
}

for target; do
  mkdir -p "$target"
  seed "$target"
  # A random command that slipped past the console's confinement finds no editor or shell, and an empty folder to write in.
  (cd "$scratch" && FUZZ_TARGET=$target VISUAL=false SHELL=false ./fuzzer -max_total_time="$seconds" -max_len=2048 -timeout=30 \
    -artifact_prefix="$OLDPWD/$target-" "$OLDPWD/$target" </dev/null)
done
