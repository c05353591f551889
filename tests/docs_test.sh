#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"
. "$SOURCE_DIR/tests/tmux.sh"

test_the_manual_is_clean() {
  [[ -z $(mandoc -Tlint "$SOURCE_DIR"/man/* 2>&1) ]]
}

test_every_page_is_installed_and_listed() {
  local path page
  for path in "$SOURCE_DIR"/man/*; do
    page=${path##*/}
    grep -qwF "man/$page" "$SOURCE_DIR/Makefile.am" || fail "Makefile.am lacks $page"
    [[ $page == ghostdbg.1 ]] || grep -qxF ".It Nm ${page%.*} Ns Pq ${page##*.}" "$SOURCE_DIR/man/ghostdbg.1" ||
      fail "SEE ALSO of ghostdbg(1) lacks $page"
  done
}

# completes TYPED RESULT: Tab, in a real bash, turns the one into the other.
completes() {
  press C-u
  term send-keys -l -- "$1"
  press Tab '<'
  see "$2<"
}

# shellcheck disable=SC2016,SC2088 # the bash under test expands these
test_bash_completes_from_the_program() {
  mkdir bin team
  ln -s "$GHOSTDBG" bin/ghostdbg
  launch 100 10 PS1='ready ' HISTFILE= bash --norc -i
  enter ". '$SOURCE_DIR/contrib/bash/ghostdbg'"
  completes 'ghostdbg are' 'ghostdbg arena '
  completes 'ghostdbg arena --hea' '--heatmap '
  completes 'ghostdbg play -l caut' '-l cautious '
  completes 'ghostdbg -m dea' '-m deadends '
  completes 'ghostdbg -m bundled:arc' '-m bundled:arcade '
  completes 'ghostdbg check dead' 'check deadends '
  completes 'ghostdbg --seed sm' '--seed sm'
  completes 'ghostdbg play gen' 'play genius'
  completes 'ghostdbg --maze=arc' '--maze=arcade '
  completes 'ghostdbg play --lambdaman=gre' '--lambdaman=greedy '
  completes 'ghostdbg arena count.g,spi' ' count.g,spin.g '
  completes 'ghostdbg arena count.g,miner,fli' ' count.g,miner,flipper '
  completes 'ghostdbg arena count.g,tea' ' count.g,team/'
  completes './bin/ghostdbg play stu' './bin/ghostdbg play stupid '
  completes '~/bin/ghostdbg play stu' '~/bin/ghostdbg play stupid '
  completes '$HOME/bin/ghostdbg play --tra' '$HOME/bin/ghostdbg play --trace '
}

# The stand-in for need.sh ends bootstrap there, once it has said what was asked for.
test_only_the_tests_need_cmocka() {
  mkdir build-aux
  cp "$SOURCE_DIR/bootstrap" .
  printf '#!/bin/sh\necho "$@"; exit 9\n' >build-aux/need.sh
  chmod +x build-aux/need.sh
  expect 9 cmocka ./bootstrap test
  [[ $(./bootstrap run 2>&1) =~ jansson && ! $(./bootstrap run 2>&1) =~ cmocka ]]
}

test_all_help_fits_80_columns() {
  local word
  ghostdbg --batch -ex help >first
  (($(wc -l <first) <= 21))
  for word in $(ghostdbg --batch -ex 'help all' | sed -nE 's/^  ([a-z_-]+) .*/\1/p') all expressions locations events \
    instructions language int mul macro hunt 'set print' 'set logging'; do
    echo "help $word"
  done >script
  ghostdbg --batch -x script -ex 'apropos e' >all
  for word in '' play asm lift check test arena tune hunt diff maze dap; do ghostdbg ${word:+"$word"} --help; done >>all
  grep -q "'hunt' is a subcommand" all
  [[ -z $(awk 'length > 80' first all) ]]
}

run_tests
