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
  grep -q '^Tried 300 settings in 600 games\.$' report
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

test_a_best_value_at_the_edge_is_said_to_be() {
  sighted 0
  tune -D SIGHT=0,1,40 mine.g | grep -qE '^SIGHT +0 +40 .*; at the edge$'
}

test_a_setting_that_does_not_assemble_is_skipped() {
  sighted 0 'mov g, 8 \/ (SIGHT - 40)'
  tune -D SIGHT=0,20,40 mine.g >report
  grep -q 'Skipped [1-9][0-9]* of them' report
  [[ $(tail -1 report) == '-D SIGHT=20' ]]
  sighted 0 'mov g, 8 \/ (SIGHT < 5)'
  expect 2 'settings assembles' tune -D SIGHT=7,8 mine.g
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
}

test_what_cannot_be_tuned_is_refused() {
  sighted 0
  expect 2 'several values' tune -D SIGHT=3 mine.g
  expect 2 "defines no constant called 'SITE'" tune -D SITE=1..3 mine.g
  expect 2 'at least 100' ghostdbg tune --games 99 -D SIGHT=1..3 mine.g
  sed 's/SIGHT = 0/SIGHT = 4/' mine.g >other.g
  expect 2 'is 4 here and 0 elsewhere' tune -D SIGHT=1..3 mine.g,other.g
  echo 'SPARE = 1' >>mine.g
  expect 2 "no program depends on a constant called 'SPARE'" tune -D SPARE=1..3 mine.g
}

run_tests
