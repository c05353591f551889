#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"

# The chaser heeds him only from within SIGHT squares across, and IDLE decides nothing.
sighted() {
  sed "s/^main:/SIGHT = $1\nIDLE = 3\n&\n mov h, IDLE/; s/^chosen:/&\n jlt seen, wide, SIGHT\n hlt\nseen: $2/" chaser.g >mine.g
}

tune() {
  ghostdbg tune --games 600 -m random:15x15 "$@"
}

test_a_bad_value_is_bettered_and_confirmed() {
  sighted 0
  cp mine.g before
  tune -j1 -D SIGHT=0..6 -D IDLE=0..9 mine.g >report
  tune -j5 -D SIGHT=0..6 -D IDLE=0..9 mine.g | cmp - report
  cmp before mine.g
  grep -q '^Tried [1-7][0-9] settings in 600 games\.$' report
  grep -qE '^SIGHT +0 +[3-6] +0 #.* up to [0-9]+' report
  grep -qE '^IDLE +3 .* no clear effect' report
  grep -q '^In 100 fresh games' report
  tail -1 report | grep -qxE -- '-D SIGHT=[3-6] -D IDLE=[0-9]'
  awk 'length > 80 { exit 1 }' report
}

test_without_a_gain_the_sources_values_stay() {
  sighted 200
  tune -D IDLE=5..9 -D SIGHT=100 mine.g >report
  grep -q 'no sure gain' report
  [[ $(tail -1 report) == '-D SIGHT=100 -D IDLE=3' ]]
}

# With so few values, a batch is mostly copies. In 400 games of the arena, no way is surely better than another.
test_copies_of_a_setting_are_not_more_evidence() {
  printf 'WAY = 0\nmov a, WAY\nint 0\nhlt\n' >mine.g
  ghostdbg tune --games 1500 -D WAY=0..3 mine.g | grep -q '^WAY .* no clear effect'
}

test_a_best_value_at_the_edge_is_said_to_be() {
  sighted 0
  tune -D SIGHT=0,1,40 mine.g | grep -qE '^SIGHT +0 +40 .*; at the edge$'
}

test_a_setting_that_does_not_assemble_is_skipped() {
  sighted 0 'mov g, 8 \/ (SIGHT - 40)'
  tune -D SIGHT=0,20,40 mine.g >report
  grep -q '^Tried 2 settings .* Skipped 1 that' report
  [[ $(tail -1 report) == '-D SIGHT=20' ]]
  sighted 0 'mov g, 8 \/ (SIGHT < 5)'
  expect 2 'no setting that was tried assembles' tune -D SIGHT=7,8 mine.g
}

test_a_result_that_fails_an_assert_or_overruns_is_said_to() {
  sighted 0 'assert wide < 3'
  sed -i 's/^    int 0/&\nspin: inc g\n jmp spin/' mine.g
  tune -D SIGHT=0,40 mine.g >report
  grep -q 'an assert fails' report
  grep -q 'now spend the budget' report
  [[ $(tail -1 report) == '-D SIGHT=40' ]]
}

test_fixed_games_are_not_called_fresh() {
  sighted 0
  ghostdbg tune --games 100 -m grid -l still -D SIGHT=0..9 mine.g | grep -q '^In 1 fixed game,'
  ghostdbg tune --games 400 -m grid -l greedy -D SIGHT=0..9 mine.g | grep -q '^In 4 fixed games,'
}

test_a_name_that_is_set_once_can_be_tuned() {
  sighted 0
  sed -i 's/^SIGHT = 0/set SIGHT, 0/' mine.g
  [[ $(tune -D SIGHT=0,40 mine.g | tail -1) == '-D SIGHT=40' ]]
  echo 'set SIGHT, SIGHT + 1' >>mine.g
  expect 2 "no one value of 'SIGHT'" tune -D SIGHT=0,40 mine.g
}

# The second member is a pipe, which ghostdbg reads after the first, and whose writer spoils the first.
test_files_that_change_during_the_search_change_nothing() {
  sighted 0
  mv mine.g body.g
  echo 'include "body.g"' >mine.g
  tune -D SIGHT=0,40 mine.g,chaser.g >before
  mkfifo pipe
  { cat chaser.g && echo spoilt | tee body.g >mine.g; } >pipe &
  tune -D SIGHT=0,40 mine.g,pipe | cmp - before
}

test_what_cannot_be_tuned_is_refused() {
  sighted 0
  expect 2 'several values' tune -D SIGHT=3 mine.g
  expect 2 "no one value of 'SITE'" tune -D SITE=1..3 mine.g
  expect 2 'at least 100' ghostdbg tune --games 99 -D SIGHT=1..3 mine.g
  sed 's/SIGHT = 0/SIGHT = 4/' mine.g >other.g
  expect 2 'is 4 here and 0 elsewhere' tune -D SIGHT=1..3 mine.g,other.g
  echo 'SPARE = 1' >>mine.g
  expect 2 "no program depends on a constant called 'SPARE'" tune -D SPARE=1..3 mine.g
}

run_tests
