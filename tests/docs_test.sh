#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"
. "$SOURCE_DIR/tests/tmux.sh"

test_the_manual_is_clean() {
  [[ -z $(mandoc -Tlint "$SOURCE_DIR"/man/* 2>&1) ]]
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

run_tests
