#!/usr/bin/env bash
# Checks a tree's includes against the table of folders in its docs/architecture.md, and prints each breach.
# usage: tools/layers.sh ROOT
set -euo pipefail
cd "$1"
# shellcheck disable=SC2016 # the backquotes are Markdown's
mapfile -t layers < <(sed -nE 's/^\| `((src\/|tui)[a-z\/]*)` \|.*/\1/p' docs/architecture.md)
declare -A rank
for index in "${!layers[@]}"; do rank[${layers[index]}]=$index; done
status=0

breach() {
  echo "$*"
  status=1
}

# check FILE NAME: NAME is what the file includes. A system header is in neither place.
check() {
  local folder=${1%/*} header
  for header in "$folder/$2" "src/$2" "$2" ''; do [[ ! -f $header ]] || break; done
  [[ -n $header ]] || return 0
  [[ $header != *./* ]] || header=$(realpath --relative-to=. "$header")
  if ((${rank[${header%/*}]:-999} > rank[$folder])); then
    breach "$1 includes $header, which is not above it"
  elif [[ ${header%/*} != "$folder" && $(head -n 1 "$header") == '/* Private to'* ]]; then
    breach "$1 includes $header, which is private"
  elif ((rank[$folder] > rank[src/debug])) && [[ $header == src/@(stops/detector|timeline/replay|timeline/timeline).h ]]; then
    breach "$1 includes $header, which is behind the debugger's interface"
  fi
}

for folder in "${layers[@]}"; do
  [[ -d $folder ]] || breach "$folder is in the table, but does not exist"
done
while read -r file; do
  if [[ ! -v rank[${file%/*}] ]]; then
    breach "$file is in a folder that the table does not know"
    continue
  fi
  while read -r name; do check "$file" "$name"; done < <(sed -nE 's/^\s*#\s*include\s*["<]([^">]+).*/\1/p' "$file")
done < <(find . \( -path ./tests -o -name '.?*' -o -name bundle.c ! -path './src/*' \) -prune -o \
  \( -name '*.[ch]' -o -name '*.inc' \) -printf '%P\n')
exit $status
