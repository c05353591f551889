#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"
games=(--games 12 --until 20000 genius2 'miner,mc10' flipper)

test_threads_do_not_change_the_output() {
  ghostdbg arena --jobs 1 --heatmap "${games[@]}" >one
  ghostdbg arena --jobs 5 --heatmap "${games[@]}" | cmp - one
  grep -q 'Where he died' one
  cmp <(ghostdbg arena --jobs 1 --json "${games[@]}") <(ghostdbg arena --jobs 5 --json "${games[@]}")
}

test_it_ranks_and_says_what_it_cannot_tell_apart() {
  cp "$SOURCE_DIR/samples/miner.ghc" twin
  ghostdbg arena --games 30 miner genius2 twin >table
  grep -qE '^ +1 .* genius2$' table
  grep -qx 'miner cannot be told apart from twin.' table
  [[ $(grep -c 'told apart' table) == 1 ]]
}

test_a_line_of_json_reopens_its_game() {
  local line arguments
  line=$(ghostdbg arena --json --ghost-slowdown 2 "${games[@]}" | sed -n 20p)
  read -ra arguments < <(sed 's/.*"args":\[//; s/[]",}]/ /g' <<<"$line")
  expect 0 "score $(grep -oP '"score":\K\d+' <<<"$line")," ghostdbg --batch -ex 'goto end' "${arguments[@]}"
}

test_shards_from_gnu_parallel_merge_to_the_same_table() {
  parallel --will-cite "ghostdbg arena --json --jobs 1 --shard {}/4 ${games[*]} >part{}" ::: 1 2 3 4
  ghostdbg arena --report part? | cmp - <(ghostdbg arena "${games[@]}")
  ghostdbg arena --json --shard 0/4 "${games[@]}" | cmp - part4
  expect 1 'Shard 3/4 is missing' ghostdbg arena --report part1 part2 part4
  expect 1 'Shard 2/4 is repeated' ghostdbg arena --report part? part2
  head -c -30 part1 >short
  expect 1 'Shard 1/4 is incomplete' ghostdbg arena --report short part[234]
  ghostdbg arena --json --seed 1 --shard 1/4 "${games[@]}" >other
  expect 2 'another tournament' ghostdbg arena --report part[234] other
}

# These files stand for what users have stored, so they are never rewritten.
test_format_1_still_opens() {
  expect 0 'genius2' ghostdbg arena --report format-1.jsonl
  expect 0 'Moment 390:0:2' ghostdbg --batch -x format-1.session -ex 'assert [20] == 5' -ex 'info moment'
}

test_ctrl_c_keeps_the_finished_games() {
  local status=0
  ghostdbg arena --json --games 100000 genius2 >lines 2>/dev/null &
  eventually test -s lines
  kill -INT $!
  wait $! || status=$?
  [[ $status == 1 ]]
  expect 1 "$(wc -l <lines) game" ghostdbg arena --report lines
}

test_hunt_finds_the_runaway_loop() {
  cp "$SOURCE_DIR/samples/brilliant.g" "it's \$a.g"
  ghostdbg hunt --jobs 1 --stop 'catch budget if "' miner 2>&1 | grep -q 'Expected a value'
  ghostdbg hunt --jobs 1 --games 40 --stop 'catch budget' "it's \$a.g" >found 2>/dev/null || [[ $? == 1 ]]
  expect 1 "$(cat found)" ghostdbg hunt --jobs 4 --games 40 --stop 'catch budget' "it's \$a.g"
  expect 0 'in the loop at follow' sh -c "$(cat found) --batch"
  expect 0 'No hit in 40 games' ghostdbg hunt --games 40 --stop 'catch budget' brilliant-fixed
  expect 2 'takes a break, watch or catch' ghostdbg hunt --stop 'save session x' miner
}

test_diff_opens_the_first_differing_move() {
  ghostdbg diff --games 20 brilliant brilliant-fixed >found || [[ $? == 1 ]]
  [[ $(sed 's/$/ --batch/' found | sh 2>/dev/null | grep -oP '(went|going|back) \K\w+(?=\.$)' | uniq | wc -l) == 2 ]]
  ghostdbg asm genius -o plain.ghc
  expect 0 'No move differs in 10 games' ghostdbg diff --games 10 genius plain.ghc
}

run_tests
