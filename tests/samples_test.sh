#!/usr/bin/env bash
# shellcheck disable=SC2016 # a $ in single quotes is the debugger's
. "$SOURCE_DIR/tests/lib.sh"
samples=$SOURCE_DIR/samples

# column N ARGUMENT...: that column of the arena's details, for one entrant.
column() {
  ghostdbg arena --details "${@:2}" | awk -v n="$1" 'NR == 6 { print $n + 0 }'
}

test_each_ghost_passes_its_script() {
  local ghost script report=$PWD/report
  cd "$samples/tests"
  for ghost in "$samples"/*.g "$samples"/*.ghc; do
    script=${ghost##*/}
    ghostdbg test --games 1 "$ghost" "${script%.*}.gdb" >"$report" || true
    grep -q '^# 1 of 1 script passed' "$report" || fail "$(cat "$report")"
  done
}

test_all_but_brilliant_are_clean() {
  local file
  for file in "$samples"/*.*; do
    [[ $file == */brilliant.g || -z $(ghostdbg check "$file" 2>&1) ]] || fail "$file"
    if grep -q nocheck "$file"; then fail "$file silences a check"; fi
  done
}

test_every_ghost_survives_lift() {
  local file count=0
  for file in "$samples"/*.g* "$SOURCE_DIR"/tests/{inputs/ghost/*,data/*.g,data/*.ghc,conformance/*/*.ghc}; do
    ghostdbg asm "$file" >plain
    ghostdbg asm <(ghostdbg lift "$file") | cmp - plain
    ghostdbg asm <(ghostdbg lift plain) | cmp - plain
    count=$((count + 1))
  done
  ((count > 100))
  cmp <(grep -o ';.*' "$samples/mc10.g") <(ghostdbg lift "$samples/mc10.g" | grep -o ';.*' | grep -v '^; Subroutine')
}

test_brilliant_differs_by_its_two_bugs() {
  [[ $(diff <(grep -v '^;' "$samples/brilliant.g") <(grep -v '^;' "$samples/brilliant-fixed.g") | grep -c '^[0-9]') == 2 ]]
  sed 's/jeq lwalling1, a/jeq lwalling2, a/' "$samples/brilliant-fixed.g" >first.g
  sed 's/jeq lwalling2, a/jeq lwalling1, a/' "$samples/brilliant.g" >second.g
  for ghost in first.g second.g; do
    expect 1 'ghost 0 goes' ghostdbg diff -m bugs --games 1 brilliant-fixed $ghost
  done
}

test_no_corridor_of_the_default_maze_spends_the_budget() {
  expect 0 'No hit' ghostdbg hunt -m arcade -l random -l cautious --games 40 --stop 'catch budget' brilliant-fixed
}

test_young_1_one_ranking_keeps_ghosts_together() {
  (($(column 6 -m grid --games 40 mc10-uniform) > $(column 6 -m grid --games 40 mc10) + 10))
}

# Each visits four corners of one block. The sign of the sum of its turns gives its sense.
test_young_2_each_ghost_circles_its_own_corner() {
  ghostdbg play --trace -m grid -l none --until 20000 mc10 | awk '
    BEGIN { split("up right down left", names); for (i in names) code[names[i]] = i }
    $1 > 5000 && $2 ~ /ghost/ {
      split($3, at, ","); corners[$2] = corners[$2] == "" || corners[$2] == corner(at) ? corner(at) : "astray"
      if ($2 in last) turns[$2] += (code[$4] - last[$2] + 5) % 4 - 1
      last[$2] = code[$4]
    }
    function corner(at) { return (at[2] <= 3 ? "N" : at[2] >= 11 ? "S" : "?") (at[1] <= 4 ? "W" : at[1] >= 14 ? "E" : "?") }
    END { for (ghost in corners) print ghost, corners[ghost], (turns[ghost] > 0 ? "clockwise" : "anticlockwise") }' | sort >seen
  diff - seen <<'END'
ghost0 NE clockwise
ghost1 SE anticlockwise
ghost2 NW clockwise
ghost3 SW anticlockwise
END
}

test_young_3_at_full_speed_they_catch_him() {
  (($(column 2 -m grid -l greedy --games 40 mc10) < 6000))
  ghostdbg arena --details -m grid --games 40 mc10 | grep -qE ' (2\.9.|3\.00) '
}

test_young_4_slower_ghosts_let_him_escape() {
  (($(column 7 -m grid --games 40 mc10) < 60))
  (($(column 7 -m grid --games 40 --ghost-slowdown 2 mc10) > 95))
  (($(column 7 -m grid --games 40 --ghost-slowdown 3 mc10) > 95))
}

test_hunter_beats_genius2() {
  ghostdbg arena --games 100 genius2 hunter >table
  grep -qE '^ +1 .* hunter$' table
  if grep -q 'told apart' table; then fail "$(cat table)"; fi
}

run_tests
