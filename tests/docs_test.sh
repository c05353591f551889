#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"

test_the_manual_is_clean() {
  [[ -z $(mandoc -Tlint "$SOURCE_DIR"/man/* 2>&1) ]]
}

test_bash_completes_from_the_program() {
  . "$SOURCE_DIR/contrib/bash/ghostdbg"
  completes() {
    COMP_WORDS=(ghostdbg "${@:2}") COMP_CWORD=$(($# - 1))
    _ghostdbg
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "${*:2}: ${COMPREPLY[*]}"
  }
  completes arena are
  completes --heatmap arena --hea
  completes cautious play -l caut
  completes deadends -m dea
  completes 'genius genius2' play gen
}

# Each folder includes only from those before it.
test_includes_point_the_way_the_layers_do() {
  local allowed='' layer folder
  for layer in base ghost game lambdaman analysis debug command arena prompt tui cli; do
    allowed+="|$layer"
    folder=$SOURCE_DIR/src/$layer
    [[ $layer != tui ]] || folder=$SOURCE_DIR/tui
    if grep -h '^#include "' "$folder"/*.[ch] | grep -vE "\"(${allowed#|})/"; then fail "in $layer"; fi
  done
  [[ $(cd "$SOURCE_DIR" && grep -l 'curses\.h' src/*/*.[ch] tui/*.[ch] | xargs) == 'tui/canvas.c tui/terminal.c' ]]
}

run_tests
