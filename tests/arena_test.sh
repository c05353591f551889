#!/usr/bin/env bash
# shellcheck disable=SC2016 # a $ in single quotes is the debugger's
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
  [[ $(grep -cE '^ +2 ' table) == 2 ]]
  if grep -q '?' table; then false; fi
  ghostdbg arena --games 30 miner twin >table
  grep -qE '^ +1 .* 0 +0\? +twin$' table
  grep -q 'may be chance' table
}

weighed() {
  printf 'WAY = 0\nmov a, (WAY + TURN) %% 4\nint request\nhlt\n' >"$1"
}

test_a_sweep_ranks_each_combination_once() {
  weighed mine.g
  ghostdbg arena --games 10 -D WAY=0,2 -D TURN=0..1 mine.g >table
  [[ $(sed -nE 's/^ +[0-9].*[ ?0-9k] (WAY=.*)/\1/p' table | sort | xargs -d '\n') == 'WAY=0 TURN=0 WAY=0 TURN=1 WAY=2 TURN=0 WAY=2 TURN=1' ]]
  grep -q '+/-  *mine.g$' table
  # Asking for down is what miner does, and miner uses neither name.
  ghostdbg arena --games 10 -D WAY=0,2 -D TURN=0 <(cat mine.g) miner >table
  [[ $(grep -c ' miner$' table) == 1 ]]
  [[ $(awk '/ miner$/ { print $2 }' table) == $(awk '/ WAY=2$/ { print $2 }' table) ]]
  cmp <(ghostdbg arena --games 10 -D TURN=0..3 mine.g) \
    <(ghostdbg arena --report <(ghostdbg arena --json --games 10 -D TURN=0..3 mine.g))
}

test_a_bad_sweep_is_refused() {
  weighed mine.g
  expect 2 "no program depends on a constant called 'SIGHT'" ghostdbg arena -D TURN=1 -D SIGHT=1,2 mine.g
  expect 2 'is empty' ghostdbg arena -D TURN=3..1 mine.g
  expect 2 "'' is neither" ghostdbg arena -D TURN=1,,2 mine.g
  expect 2 'at most 1000 combinations' ghostdbg arena -D TURN=0..200 -D WAY=0..200 mine.g
  expect 2 'only arena and tune take several' ghostdbg play -D TURN=1,2 mine.g
  echo 'mov a, 8 / N' >ratio.g
  expect 2 'that is with N=0' ghostdbg arena -D N=2,0 ratio.g
}

test_the_points_add_up_by_source() {
  ghostdbg arena --json --games 20 genius >results
  sed -E 's/.*"score": ?([0-9]+).*"points": ?\{([^}]*)\}.*/\1 \2/; s/[^0-9 ]+/ /g' results |
    awk 'NF != 6 || $1 != $2 + $3 + $4 + $5 + $6 { exit 1 } { for (i = 2; i <= 6; i++) sum[i] += $i }
      END { for (i = 2; i <= 6; i++) printf "%.0f\n", sum[i] / 20 }' | xargs >expected
  ghostdbg arena --report results | awk 'NR == 3 { print $4, $5, $6, $7, $8 }' | cmp - expected
  sed -E 's/"points": ?\{[^}]*\},//' results >unsplit
  ghostdbg arena --report unsplit >table
  grep -qE '( +-){7} +genius$' table
  grep -q 'did not split the points' table
  ghostdbg arena --games 20 genius brilliant-fixed | awk 'length > 80 { exit 1 }'
}

test_a_group_has_the_table_of_its_games_alone() {
  ghostdbg arena --games 12 -m grid -m random:11x9 --by maze --details genius smart >table
  ghostdbg arena --games 6 -m random:11x9 --details genius smart | sed -n 2,8p >alone
  grep -A7 '^random:11x9, 6 games each' table | tail -n +2 | cmp - alone
  ghostdbg arena --games 12 -m grid -m random:11x9 --json genius smart >results
  ghostdbg arena --report --by maze --details results | cmp - table
  ghostdbg arena --games 8 -l random -l cautious -m grid --by lambdaman genius | grep -q '^random, 4 games each'
  expect 2 'takes maze or lambdaman' ghostdbg arena --by seed genius
}

test_an_unsettled_gap_says_how_many_games_would_settle_it() {
  ghostdbg arena --games 20 brilliant brilliant-fixed | sed -n '4{s/?/ /; s/k /000 /; p}' |
    awk '{ needed = 40 * ($10 / $9) ^ 2; exit !($11 > 0.95 * needed && $11 < 2.1 * needed) }'
}

test_a_worst_game_opens_at_the_choice_before_its_dearest_event() {
  ghostdbg arena --games 10 --worst 1 --behind hunter2 mc10 >table
  [[ $(grep -c '^# The games in which mc10 fell furthest behind hunter2' table) == 1 && $(grep -c '^# The' table) == 1 ]]
  ghostdbg arena --games 10 --json hunter2 mc10 | sed -E 's/.*"score": ?([0-9]+).*/\1/' | paste - - |
    awk '{ print $2 - $1, "# " $2 " points, against " $1 }' | sort -n | tail -1 | cut -d' ' -f2- | grep -qFf - table
  ghostdbg arena --games 10 -m random:17x15 --worst 1 mc10 >table
    ghostdbg arena --games 2 --worst 1 --behind miner,miner miner | grep -q 'behind in none'
  local ghost tick points
  read -r ghost tick points < <(sed -nE 's/.*eating ghost ([0-9]+) on tick ([0-9]+) gave ([0-9]+)/\1 \2 \3/p' table)
  eval "$(tail -1 table) --batch  -ex 'set var \$old = \$score' -ex 'goto $tick:end' \
    -ex 'assert \$score - \$old >= $points' -ex 'ghost $ghost' -ex 'assert \$vitality == 2'" >opened
  grep -q "^Ghost $ghost, tick .*: will go" opened
    ghostdbg arena --games 10 --worst 8 mc10 | sed -n '/ -ex /s/$/ --batch/p' | bash >opened
  [[ $(grep -c ': will go' opened) == 8 ]]
  if grep -q 'the only way' opened; then false; fi
}

test_the_gap_to_the_leader_is_paired() {
  ghostdbg arena --json --games 20 genius smart >results
  ghostdbg arena --report results | awk 'NR == 4 { print $9, $10 + 0 }' >shown
  sed -E 's/.*"score": ?([0-9]+).*/\1/' results | awk '
    NR % 2 { first = $1; next }
    { gap = $1 - first; sum += gap; squares += gap * gap }
    END { printf "%.0f %.0f\n", (sum < 0 ? -sum : sum) / 20, 2.093 * sqrt((squares - sum * sum / 20) / 19 / 20) }' >expected
  paste shown expected | awk '{ exit !(($1 - $3) ^ 2 <= 1 && $2 > 0.99 * $4 && $2 < 1.01 * $4) }'
}

# With one degree of freedom, Student's t is 12.706, and the standard error is half of the range.
test_two_games_give_a_wide_interval() {
  ghostdbg arena --json --games 2 genius >results
  sed -E 's/.*"score": ?([0-9]+).*/\1/' results | sort -n | xargs |
    awk '$1 < $2 { printf "%.0f\n", 12.706 * ($2 - $1) / 2 }' >expected
  [[ -s expected ]]
  ghostdbg arena --report results | awk 'NR == 3 { print $3 }' | diff expected -
}

test_names_keep_only_what_tells_them_apart() {
  mkdir -p teams/{red,blue}/solution
  for file in red/solution/ghost.g blue/solution/ghost.g blue/other.g; do cp "$SOURCE_DIR/samples/miner.ghc" teams/$file; done
  [[ $(ghostdbg arena --games 2 teams/*/*/ghost.g teams/blue/other.g | awk 'NR > 2 && NR < 6 { print $NF }' | xargs) == \
    'blue/solution/ghost.g other.g red/solution/ghost.g' ]]
}

test_the_worst_games_reopen() {
  local points
  weighed 'my ghost.g'
  ghostdbg arena --games 12 --worst 2 -D TURN=1 'my ghost.g' >table
  points=$(ghostdbg arena --json --games 12 -D TURN=1 'my ghost.g' | sed -E 's/.*"score": ?([0-9]+).*/\1/' | sort -rn | sed -n 1,2p | xargs)
  [[ $(awk '/^# [0-9]/ { print $2 }' table | xargs) == "$points" ]]
  expect 0 "= ${points#* }" bash -c "$(tail -n 1 table) --batch -ex 'goto end' -ex 'print \$score'"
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
  expect 0 '2 games each' ghostdbg arena --report format-1-repeats.jsonl
  ghostdbg arena --json -l still -m arcade miner >new.jsonl
  expect 2 'another format' ghostdbg arena --report format-1.jsonl new.jsonl
  expect 0 'do not say whether' ghostdbg arena --report format-1-repeats.jsonl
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
  [[ $(sed 's/$/ --batch/' found | sh 2>/dev/null | grep -oP '(go|going|back) \K\w+(?=\.$)' | uniq | wc -l) == 2 ]]
  ghostdbg asm genius -o plain.ghc
  expect 0 'No move differs in 10 games' ghostdbg diff --games 10 genius plain.ghc
}

# His main divides by the x of his start less 1, and so fails on ring.txt alone.
write_fragile() {
  echo 'LDC 1 LD 0 0 CDR CAR CDR CAR CAR LDC 1 SUB DIV LDF step CONS RTN step: LDC 0 LDC 1 CONS RTN' >fragile.gcc
}

test_games_whose_main_failed_are_told_of_and_not_ranked() {
  local mixed=(-l fragile.gcc -m ring.txt -m arcade -m grid miner genius)
  write_fragile
  ghostdbg arena "${mixed[@]}" >table
  grep -q '^2 games each' table
  grep -q 'main of fragile.gcc failed in 1 game, left out .* ring.txt: .* DivByZero' table
  cmp <(head -n 5 table) <(ghostdbg arena "${mixed[@]:0:2}" "${mixed[@]:4}" | head -n 5)
  ghostdbg arena --json "${mixed[@]}" >lines 2>notes
  grep -q 'failed in 1 game' notes
  [[ $(grep -c '"lambdaman_main_failed":true,"lambdaman_first_failure":"[^"]*DivByZero"' lines) == 2 ]]
  ghostdbg arena --report lines | cmp - table
  expect 2 'no game to rank' ghostdbg arena -l fragile.gcc -m ring.txt miner
  expect 0 '"lambdaman_main_failed":true' ghostdbg play --json -l fragile.gcc -m ring.txt miner
  expect 0 'failed in 1 game' ghostdbg hunt --stop 'catch fault' "${mixed[@]}"
  expect 1 'failed in 1 game' ghostdbg diff "${mixed[@]}"
  expect 2 'started in no game' ghostdbg diff -l fragile.gcc -m ring.txt miner miner
}

test_failed_steps_are_told_of() {
  echo 'LDC 0 LDF step CONS RTN step: LDC 0 CAR' >stumbling.gcc
  for command in 'arena miner' 'hunt --stop catch\ fault miner' 'diff miner miner'; do
    expect 0 'Steps of stumbling.gcc failed in 3 games' sh -c "ghostdbg $command -l stumbling.gcc --games 3"
  done
}

# He goes right if the first ghost's first instruction is a mov, and otherwise left.
test_diff_sees_a_lambdaman_who_reads_the_code() {
  echo 'LD 0 1 CAR CAR CAR LDF step CONS RTN step: LD 0 0 LD 0 0 SEL l r CONS RTN r: LDC 1 JOIN l: LDC 3 JOIN' >reader.gcc
  ghostdbg asm miner | sed '1i inc h' >padded.ghc
  expect 0 'No move differs' ghostdbg diff -m arcade -l greedy miner padded.ghc
  expect 1 'On tick 127, Lambda-Man goes right in the old version and left' ghostdbg diff -m arcade -l reader.gcc miner padded.ghc
  ghostdbg diff -m arcade -l reader.gcc miner padded.ghc >found || [[ $? == 1 ]]
  [[ $(sed 's/$/ --batch/' found | sh | grep -oP 'Lambda-Man is at .* facing \K\w+' | xargs) == 'right left' ]]
}

test_hunt_sets_each_stop_wherever_it_can() {
  local stops=(--stop 'catch fault if $lx == 1' --stop 'catch budget ghost 3')
  for mazes in '-m arcade -m ring.txt' '-m ring.txt -m arcade'; do
    # shellcheck disable=SC2086 # the words are arguments
    ghostdbg hunt -l still $mazes "${stops[@]}" mishaps.g >found 2>summary || [[ $? == 1 ]]
    grep -q 'A hit in 1 of 2 games' summary
    grep -q "1 game had no ghost for 'catch budget ghost 3'" summary
    expect 0 'Catchpoint 1 (fault)' sh -c "$(cat found) --batch"
  done
  expect 0 'No hit in 1 game' ghostdbg hunt -l still -m arcade -m ring.txt --stop 'catch budget ghost 3' miner
  expect 0 'Not counted: 1 game with no ghost' ghostdbg diff -l still -m arcade -m random:9x9:1:0 miner miner
  expect 2 "no game has a ghost for 'catch budget ghost 3'" ghostdbg hunt -m ring.txt --stop 'catch budget ghost 3' miner
  expect 1 'A hit in 1 of 1 game' ghostdbg hunt -l still -m ring.txt --stop 'catch end' --stop 'catch end ghost 3' miner
  expect 2 "no game has a ghost for 'break #2:*0'" ghostdbg hunt -m ring.txt --stop 'break #2:*0' miner miner starter
}

test_the_usual_search_covers_the_contests_range() {
  local condition
  for condition in '$ghost == 4' '$ghost == 255' '$x == 254' '$y == 254' '$lx > 127 && $x < 100'; do
    ghostdbg hunt --stop "break *0 if $condition" --games 100 genius >found 2>summary || [[ $? == 1 ]]
    grep -qE 'A hit in [0-9]+ of 100 games' summary
    expect 0 'Breakpoint 1, ghost' sh -c "$(cat found) --batch"
  done
  grep -q '5 to 256 wide and 5 to 256 high, with 1 to 256 ghosts, against cautious, greedy, random, still' summary
  printf 'int 3\njlt 4, a, 200\nmov a, 0\nint 0\nhlt\n' >high.g
  echo hlt >idle.g
  expect 1 'ghost 2' ghostdbg diff --games 8 idle.g high.g
  expect 0 'ended early, at tick 40000' ghostdbg diff --games 8 idle.g idle.g
}

test_statistics_are_over_distinct_games() {
  local wander=$SOURCE_DIR/tests/bench/workloads/wander.gcc
  cp "$SOURCE_DIR/samples/grid.txt" copy.txt
  ghostdbg arena -l "$wander" -m arcade -m grid miner genius >once
  ghostdbg arena -l "$wander" -m arcade -m grid --games 200 miner genius >asked
  diff once asked | grep -qx '> No seed changes these games, so there are only 2, not 200.' || [[ ${PIPESTATUS[1]} == 0 ]]
  ghostdbg arena -l "$wander" -l "$wander" -m arcade -m grid -m copy.txt miner genius | grep -v '^Left out: 4' | cmp - once
  expect 0 '4 games each' ghostdbg arena -l greedy -m arcade miner
  expect 0 '20 games each' ghostdbg arena -m random:9x9 -m random:9x9 --games 40 miner
}

test_equal_points_are_ranked_by_lives_in_any_order() {
  ghostdbg arena -l still --games 20 miner flipper genius >table
  ghostdbg arena -l still --games 20 genius flipper miner | cmp - table
  [[ $(awk 'NR > 2 && NR < 6 { print $1, $NF }' table | xargs) == '1 genius 2 flipper 2 miner' ]]
  grep -q 'ranked by lives taken' table
}

test_threads_follow_the_cpu_affinity() {
  local core
  core=$(taskset -cp $$ | grep -oP ': \K\d+')
  taskset -c "$core" ghostdbg arena --json --games 100000 genius2 >lines 2>/dev/null &
  eventually test -s lines
  grep Threads "/proc/$!/status" >threads
  kill $!
  grep -qw 2 threads
}

run_tests
