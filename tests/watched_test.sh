#!/usr/bin/env bash
# `ghostdbg test`, and the events that it shares with `catch`.
# shellcheck disable=SC2016 # a $ in single quotes is the debugger's
. "$SOURCE_DIR/tests/lib.sh"

# finds NAME LINE-TEXT SED-SCRIPT [OPTION...]: the chaser, so changed, gets that warning on such a line.
finds() {
  sed "$3" chaser.g >bug.g
  ghostdbg test --games 114 "${@:4}" bug.g >report && fail "no warning for $1"
  grep -A1 "warning: .*\[$1\]" report | grep -q "$2" || fail "no $1 at '$2' in: $(cat report)"
}

test_a_sound_chaser_gets_a_scorecard_and_no_warning() {
  ghostdbg test --games 114 chaser.g >report
  grep -q '^  Bearing    N [0-9]*%' report
  grep -q '^Every line ran' report
  grep -q '^# Searched mazes 5 to 256 wide and 5 to 256 high, with 1 to 256 ghosts' report
  grep -q '^# 0 warnings' report
}

test_slips_at_a_line() {
  finds mixed-axes 'jgt east' 's/jgt east, his_x, x/jgt east, his_x, y/'
  finds wrapped-compare 'sub wide, x' '/mov wide, x/d; /sub wide, his_x/d'
  finds bad-direction 'int 0' 's/xor c, 2/add c, 2/'
  finds wrong-kind 'int 6' '/^chosen/{n;s/int 3/mov a, x/}'
  finds fault 'div' 's/^east:/&\n div c, wide/'
  finds budget 'inc d' 's/^east:/&\n inc d\n jeq east, wide, 0/'
  finds failed-assert 'assert' 's/^south:/&\n assert wide < 100/'
}

test_faults_of_behaviour() {
  finds one-sided 'jgt\|mov across' 's/mov across, LEFT/mov across, RIGHT/'
  finds ignores-fright 'int 0' '/xor c, 2/d'
  finds flees-when-invisible 'jgt flee' 's/jeq flee, a, 1/jgt flee, a, 0/'
  finds far-away 'jlt east' 's/jgt east, his_x, x/jlt east, wide, 128/'
  finds high-index 'jgt flee' 's/^chosen:/&\n int 3\n jgt flee, a, 3/'
}

# changed SED-SCRIPT [OPTION...]: tests the chaser, so changed.
changed() {
  sed "$1" chaser.g >bug.g
  ghostdbg test --games 114 "${@:2}" bug.g >report || [[ $? == 1 ]]
}

says() {
  grep -qF -- "$1" report || fail "no '$1' in: $(cat report)"
}

is_silent_on() {
  if grep -qF -- "$1" report; then fail "'$1' is in: $(cat report)"; fi
}

test_an_edit_that_cures_a_fault_is_shown_in_the_sources_words() {
  changed 's/mov across, LEFT/mov across, RIGHT/'
  says "Try 'mov across, LEFT' here."
  cmp bug.g <(sed 's/mov across, LEFT/mov across, RIGHT/' chaser.g)
  changed 's/jeq flee, a, 1/jgt flee, a, STANDARD/'
  says "Try 'jeq flee, a, FRIGHT' here."
  changed 's/int 5/int home/'
  says '[home-for-position]'
  says "Try 'int position' here."
  changed 's/jgt chosen, wide, high/jgt chosen, wide, y/'
  says '[absolute-position]'
  says "Try 'jgt chosen, wide, high' here."
  changed 's/mov across, LEFT/mov across, RIGHT/' --json 2>/dev/null
  grep -q '"edit": *"mov across, LEFT"' report
}

test_an_edit_in_an_included_macro_is_made_in_every_use() {
  printf '%s\n' 'macro fear' 'jgt flee, a, 0' 'endm' >lib.g
  changed 's/^main:/include "lib.g"\n&/; s/jeq flee, a, 1/jgt late, wide, 3\n fear\n jmp ask\nlate: fear/'
  says 'lib.g:2:1: warning: '
  says "Try 'jeq flee, a, 1' here."
}

test_an_edit_means_on_its_line_what_was_tried() {
  changed 's/^main:/LEFT = 1\n&/'
  says "Try 'mov across, 3' here."
  changed 's/^main:/macro put r, v\n mov r, v\nendm\n&/; s/mov across, LEFT/put across, RIGHT/; s/mov across, RIGHT/mov across, 1/'
  says '[one-sided]'
  is_silent_on "Try 'mov r, 3'"
}

test_a_ghost_with_no_fright_mode_gets_its_edit_too() {
  changed '/jeq flee/d; s/mov across, LEFT/mov across, RIGHT/'
  says "Try 'mov across, LEFT' here."
  says 'it has no fright mode'
}

test_the_int_4_that_misleads_is_blamed_and_hides_no_other_fault() {
  changed 's/int 5/int 4/; s/^main:/&\n int 3\n int home/'
  says "Try 'int 5' here."
  changed 's/int 5/int 4 ; nocheck home-for-position/; s/jeq flee, a, 1/jgt flee, a, 0/'
  says '[flees-when-invisible]'
}

test_what_an_edit_would_mend_is_no_second_warning() {
  changed 's/jgt east, his_x, x/jgt east, his_x, y/'
  grep -A3 'mixed-axes' report | grep -qF "Try 'jgt east, his_x, x' here."
  is_silent_on absolute-position
  changed 's/jgt chosen, wide, high/jgt chosen, wide, y/'
  says '# 1 warning.'
}

test_findings_of_one_check_are_folded_except_in_json() {
  local -r stores='s/^main:/&\n mov [90], 1\n mov [90], a\n mov [91], 1\n mov [91], a\n mov [92], 1\n mov [92], a\n add [90], [91]\n add [90], [92]\n mov h, [90]\n int 8/'
  changed "$stores"
  says '(others of this check are on lines '
  changed "$stores" --json 2>/dev/null
  [[ $(grep -c 'overwrites it' report) == 3 ]]
}

test_a_line_with_no_cure_is_called_a_guess() {
  changed 's/^ask:/&\n int 3\n int 6\n jeq plain, a, 0\n jeq plain, a, 1\n xor c, 2\nplain:/; s/jeq flee, a, 1/jgt flee, a, 0/'
  is_silent_on flees-when-invisible
  changed 's/jeq flee, a, 1/jeq ask, a, 0\n jmp flee/'
  says '[flees-when-invisible]'
  says 'so the line is a guess'
}

# The prober asks for its direction only if that is open.
PROBE='s/^ask:/&\n mov h, \&steps\n add h, c\n mov b, y\n add b, [h]\n inc h\n mov a, x\n add a, [h]\n int 7\n jeq out, a, 0\nlate:/; s/^    hlt/out: hlt/; s/^main:/&\n table steps = -1, 0, 1, 0, -1/'

test_walls_in_fright_count_only_for_a_ghost_that_otherwise_shuns_them() {
  changed "$PROBE"
  is_silent_on walls-in-fright
  says '[asks-for-reverse]'
  changed "$PROBE; s/jmp ask/jmp late/"
  says '[walls-in-fright]'
  changed ''
  is_silent_on walls-in-fright
  is_silent_on asks-for-reverse
}

test_a_cause_is_named_only_if_an_experiment_confirms_it() {
  changed 's/^chosen:/&\n jgt lost, wide, 10\n jlt seen, high, 11\nlost: inc g\n mov c, g\n and c, 3\nseen:/' --games 600
  is_silent_on far-away
  changed 's/jeq flee, a, 1/&\n jeq rest, a, 2/; s/^    hlt/rest: hlt/'
  is_silent_on flees-when-invisible
  changed 's/jgt east, his_x, x/jgt ready, wide, his_x\n jmp east\nready:/'
  is_silent_on wrapped-compare
  changed 's/^chosen:/&\n int 3\n int 4\n jlt home, a, 250\n mov c, 0\nhome:/'
  is_silent_on home-for-position
}

test_a_patrol_does_not_switch_the_checks_off() {
  changed 's/^main:/&\n inc g\n and g, 15\n jlt hunt, g, 7\n mov a, g\n and a, 3\n int 0\n hlt\nhunt:/; s/mov across, LEFT/mov across, RIGHT/'
  says "Try 'mov across, LEFT' here."
}

test_a_squared_distance_that_wraps_is_found() {
  changed 's/^south:/&\n mov e, his_x\n sub e, x\n mul e, e\n mov f, his_y\n sub f, y\n mul f, f/; s/chosen, wide, high/chosen, e, f/'
  says 'a squared distance passes 255'
  changed 's/^south:/&\n mov e, his_x\n sub e, x\n mul e, e\n mov f, his_y\n sub f, y\n mul f, f/; s/chosen, wide, high/chosen, e, f/' -m random:15x15
  is_silent_on 'a squared distance'
}

test_a_constant_for_no_direction_is_only_a_note() {
  changed 's/mov c, along/mov c, 255/; /xor c, 2/d'
  says 'note: this requests 255'
  changed 's/mov c, along/mov c, along\n add c, 4/'
  says 'warning: this requests'
}

test_no_fright_mode_is_said_with_its_cost() {
  changed '/jeq flee/d; /^flee:/,$d'
  grep -qE 'it has no fright mode: .*it was eaten [1-9][0-9]* times, and ghosts gave him [1-9][0-9]*% of his points' report
}

test_one_cause_gives_one_finding_and_the_slip_comes_first() {
  changed 's/mov a, c/mov a, x/'
  [[ $(grep -c 'warning: ' report) == 1 ]]
  ghostdbg test --games 57 brilliant | grep 'warning: ' | head -n 1 | grep -q skipped-call
}

test_an_example_opens_at_a_choice_with_its_question_asked() {
  changed 's/mov across, LEFT/mov across, RIGHT/'
  eval "$(grep -m1 '^  ghostdbg' report) --batch" >answer
  grep -q 'asked for on line' answer
  if grep -q 'the only way' answer; then false; fi
}

# The xor runs for just the same choices as the branch is taken, and comes first in the file.
test_a_branch_is_blamed_rather_than_what_it_leads_to() {
  finds flees-when-invisible 'jgt flee' \
    '/^flee:/,$d; s/^main:/ jmp main\nflee:\n xor c, 2\n jmp ask\n&/; s/jeq flee, a, 1/jgt flee, a, 0/'
}

# near LINE...: writes near.g, whose lines from the sixth on are given his x less its own in c.
near() {
  printf '%s\n' 'int 1' 'mov c, a' 'int 3' 'int 5' 'sub c, a' "$@" hlt 'near: mov a, 1' 'int 0' hlt >near.g
}

test_a_wrapped_difference_is_excused_if_its_other_sign_is_tried_next() {
  near 'jlt near, c, 3'
  expect 1 'near.g:5:1: warning: a difference of coordinates goes below 0' ghostdbg test --games 19 near.g
  near 'jlt near, c, 3' 'jgt near, c, 253'
  expect 0 '# 0 warnings' ghostdbg test --games 19 near.g
  near 'jlt near, c, 3' 'xor c, 255' 'inc c' 'jlt near, c, 3'
  expect 0 '# 0 warnings' ghostdbg test --games 19 near.g
  near 'jlt near, c, 3' 'inc d' 'inc e' 'mul c, 255' 'jlt near, c, 3'
  expect 0 '# 0 warnings' ghostdbg test --games 19 near.g
}

test_a_difference_is_followed_through_a_negation_by_xor() {
  near 'jlt ready, c, 128' 'xor c, 255' 'inc c' 'ready: jlt near, c, 3'
  expect 0 '# 0 warnings' ghostdbg test --games 19 near.g
  near 'jgt ready, c, 127' 'xor c, 255' 'inc c' 'ready: jlt near, c, 3'
  expect 1 'near.g:8:1: warning: a difference of coordinates goes below 0' ghostdbg test --games 19 near.g
}

# Only in its later runs does the ghost ask about the wrong thing, so the checks cannot foresee it.
test_a_question_of_the_wrong_kind_counts_only_if_its_answer_is_used() {
  printf 'int 3\njeq ask, [0], 0\nint 1\nask: mov [0], 1\nint 6\njeq out, a, 1\nmov a, 1\nint 0\nout: hlt\n' >used.g
  expect 1 'used.g:5:1: warning: int 6 wants' ghostdbg test --games 4 used.g
  sed '/^jeq out/d' used.g >idle.g
  expect 0 '# 0 warnings' ghostdbg test --games 4 idle.g
}

test_a_ghost_that_ignores_him_is_not_judged() {
  expect 0 'Too few of its choices depend on where he is' ghostdbg test --games 38 fickle
}

test_what_was_not_tested_does_not_pass() {
  expect 2 'miner.ghc never ran' ghostdbg test --games 2 -m random:5x5:0:1 chaser.g,miner
  expect 2 'join a team with commas' ghostdbg test --games 1 chaser.g spin.g
}

test_a_run_that_has_asked_gets_only_a_note() {
  sed 's/^    hlt/    div a, a\n&/' chaser.g >late.g
  expect 0 'note: a run divides by zero here, but its request stands' ghostdbg test --games 19 late.g
}

test_a_comment_silences_a_finding_from_games() {
  sed 's/xor c, 2/add c, 2/; s/int 0/& ; nocheck bad-direction/' chaser.g >quiet.g
  ghostdbg test --games 38 quiet.g >report || true
  grep -q Bearing report
  if grep -q bad-direction report; then false; fi
}

test_lines_that_never_ran_are_named() {
  printf 'int 1\njeq rare, a, 0\nint 8\nhlt\nrare: mov a, 1\nint 0\nhlt\n' >rare.g
  expect 0 'Lines that never ran: 5-7.' ghostdbg test --games 4 rare.g
}

test_the_example_opens_at_the_slip() {
  sed 's/xor c, 2/add c, 2/' chaser.g >"it's.g"
  ghostdbg test --games 57 "it's.g" >report || true
  grep -q 'The smallest example has 1 ghost' report
  eval "$(grep -A20 '\[bad-direction\]' report | grep -m1 '^  ghostdbg') --batch -ex 'assert a > 3' -ex list" |
    grep -q 'int 0'
  ghostdbg test --games 57 --json "it's.g" >json 2>summary || true
  grep -q Bearing summary
  grep -q '"bad-direction".*"args".*"goto [0-9]*:0:[0-9]*".*"times"' json
  if grep -qv '^{' json; then false; fi
}

test_threads_change_nothing() {
  ghostdbg test --games 57 -j1 brilliant,chaser.g >alone || grep -q skipped-call alone
  ghostdbg test --games 57 -j3 brilliant,chaser.g >together || true
  cmp alone together
}

test_scripts_carry_on_after_one_fails() {
  printf 'step\nassert pc == 9\n' >bad.gdb
  printf 'assert pc == 0\n' >good.gdb
  expect 1 'bad.gdb:2:1: warning: ' ghostdbg test --games 1 chaser.g bad.gdb good.gdb
  expect 1 '# 1 of 2 scripts passed' ghostdbg test --games 1 chaser.g bad.gdb good.gdb
  expect 2 'missing.gdb' ghostdbg test --games 1 chaser.g missing.gdb
}

test_scripts_get_the_first_maze() {
  printf 'info maze\nassert $x < 9\n' >small.gdb
  expect 0 '1 of 1 script passed' ghostdbg test --games 1 -m random:9x7 -m large miner small.gdb
}

test_a_macro_is_blamed_at_the_use_with_the_smallest_example() {
  printf 'macro below n\n assert a < n\nendm\nint 3\nbelow 4\nbelow 0\nint 0\nhlt\n' >uses.g
  expect 1 'has 1 ghost, on 5 by 5' ghostdbg test --games 19 uses.g
}

test_what_the_checks_foresaw_is_said_once() {
  printf 'div a, 0\nint 0\nhlt\n' >zero.g
  ghostdbg test --games 1 zero.g >report || true
  [[ $(grep -c 'warning: ' report) == 1 ]]
  grep -q '^  Seen ' report
}

test_notes_are_counted_until_asked_for() {
  printf 'int 3\nint 0\n' >short.g
  expect 0 '1 note on what is usually harmless' ghostdbg check short.g
  expect 0 '[past-end]' ghostdbg check --notes short.g
  expect 0 '"past-end"' ghostdbg check --json short.g
}

# The third hit is the same whether play comes to it from the start, from within its run, or from later on.
test_events_stop_at_the_same_moments_in_both_directions() {
  local event script
  while read -r event script; do
    sed "$script" chaser.g >bug.g
    expect 1 "catch $event" ghostdbg hunt --games 8 --stop "catch $event" bug.g
    expect 0 "Catchpoint 1 ($event), " ghostdbg --batch -ex "catch $event" -ex 'continue 3' -ex 'mark third' \
      -ex 'set $t = $tick' -ex 'set $s = $steps' -ex 'continue' -ex 'reverse-continue' \
      -ex 'assert $tick == $t && $steps == $s' -ex 'reverse-step 2' -ex 'continue' \
      -ex 'assert $tick == $t && $steps == $s' bug.g
  done <<'END'
mixed-axes s/jgt east, his_x, x/jgt east, his_x, y/
wrapped-compare /mov wide, x/d; /sub wide, his_x/d
bad-direction s/mov c, along/mov c, 7/
bad-direction s/mov a, c/mov a, x/
wrong-kind /^chosen/{n;s/int 3/mov a, x/}
END
  expect 0 'No hit' ghostdbg hunt --games 8 --stop 'catch mixed-axes' --stop 'catch wrapped-compare' \
    --stop 'catch wrong-kind' --stop 'catch bad-direction' chaser.g
}

test_circling_is_seen_only_while_he_stands_still() {
  expect 0 'Catchpoint 1 (circling), ' ghostdbg --batch -l still -ex 'catch circling' -ex continue miner
  expect 0 'No hit' ghostdbg hunt -l none --games 1 --until 20000 --stop 'catch circling' miner
}

# It looks every 32 runs, and by then this ghost is a few moves from him.
test_a_ghost_that_would_reach_him_is_not_circling() {
  printf '%44s\n#\\%39s=.#\n%44s\n' '' '' '' | sed '2!y/ /#/' >hall.txt
  expect 0 'stopped at tick 5000' ghostdbg --batch -m hall.txt -l still --until 5000 -ex 'catch circling' \
    -ex continue count.g
}

run_tests
