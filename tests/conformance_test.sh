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

run_tests
