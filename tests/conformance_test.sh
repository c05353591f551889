#!/usr/bin/env bash
# Each game of conformance/ must give the judges' trace, and each file of inputs/ the same game as a clean one.
. "$SOURCE_DIR/tests/lib.sh"
inputs=$SOURCE_DIR/tests/inputs

play_with() {
  local maze=$inputs/maze/plain.txt lambdaman=$inputs/lambdaman/plain.gcc ghost=$inputs/ghost/plain.ghc
  case $1 in *.txt) maze=$1 ;; *.gcc) lambdaman=$1 ;; *) ghost=$1 ;; esac
  ghostdbg play --trace --until 3000 --maze "$maze" --lambdaman "$lambdaman" "$ghost"
}

test_games_give_the_judges_trace() {
  local game tick ending until
  for game in "$SOURCE_DIR"/tests/conformance/*/; do
    read -r tick _ ending < <(tail -n 1 "$game/expected.trace")
    until=()
    [[ $ending != stopped ]] || until=(--until "$tick")
    ghostdbg play --trace "${until[@]}" --maze "$game/map.txt" --lambdaman "$game/lambdaman.gcc" "$game"/ghost?.ghc >trace
    cmp trace "$game/expected.trace"
  done
}

test_files_as_people_write_them_give_the_same_game() {
  local file
  for file in "$inputs"/{ghost,maze,lambdaman}/*; do
    play_with "$file" >trace
    cmp trace "$inputs/expected.trace" || fail "$file"
  done
}

# The name of each begins with the line that is wrong.
test_bad_files_are_refused_at_their_line() {
  local file name
  for file in "$inputs"/refused/*; do
    name=${file##*/}
    expect 2 "$name:${name%%-*}:" play_with "$file"
  done
}

# Saved sessions and results reopen by replay. The sums are those of 0.1.0's traces.
test_the_built_in_players_move_as_they_did_when_released() {
  local seed player sums=
  for player in cautious greedy; do
    sums+=$(for seed in {1..60}; do
      ghostdbg play --trace --until 40000 --lambdaman "$player" --seed "$seed" --ghost-slowdown $((1 + seed / 50)) \
        --maze "random:$((7 + seed % 7 * 8))x$((9 + seed % 5 * 6)):$seed:$((1 + seed % 9))" genius fickle
    done | cksum)/
  done
  [[ $sums == '3516475115 2698299/275574703 1585212/' ]] || fail "$sums"
}

# A saved session has had no other future, so there he plays every move once.
# shellcheck disable=SC2016 # the dollars are the debugger's
test_after_a_late_change_he_remembers_just_the_past() {
  local rest=(-ex 'goto 14000' -ex 'print $score' -ex 'print $lx * 100 + $ly' -ex 'pipe info lambdaman | grep steps')
  ghostdbg --batch --lambdaman "$SOURCE_DIR/tests/bench/workloads/compiled.gcc" \
    -ex 'goto 12000' -ex 'goto 10000' -ex 'set var $lives = 9' -ex 'save session late' "${rest[@]}" miner >rewound
  ghostdbg --batch -x late "${rest[@]}" >fresh
  grep -q 'steps used' fresh
  diff <(tail -n 3 rewound) <(tail -n 3 fresh)
}

run_tests
