#!/usr/bin/env bash
# Editing a ghost while it is being debugged: at the prompt, and in an editor.
source "$SOURCE_DIR/tests/lib.sh"
source "$SOURCE_DIR/tests/protocol.sh"

# It goes round three times in each run, and then asks for WAY.
write_ghost() {
  cat >g.g <<'END'
WAY = LEFT
var laps, runs
    inc runs
    mov laps, 0
again:
    inc laps
    jlt again, laps, 3
    mov a, WAY
    int request
    hlt
END
}

# Stops on line 7, in its second pass of the second run.
start_editing() {
  write_ghost
  connect
  ask initialize '{"supportsMemoryEvent":true}'
  ask launch '{"program":"g.g","args":["-m","arcade"]}'
  ask setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":7,"condition":"laps == 2 && runs >= 2"}]}'
  ask configurationDone
  await '"reason":"breakpoint"'
}

holds() {
  answers evaluate "{\"expression\":\"$1\",\"context\":\"watch\"}" '"result":"1"'
}

types() {
  answers evaluate "{\"expression\":\"$1\",\"context\":\"repl\"}" "${2:-}"
}

is_on_line() {
  answers stackTrace "{\"threadId\":${2:-1}}" "\"line\":$1}"
}

test_reload_names_the_first_changed_move_and_marks_it() {
  write_ghost
  ghostdbg --batch -m arcade g.g -ex 'goto 3000' -ex 'shell sed -i "s/= LEFT/= RIGHT/" g.g' -ex reload \
    -ex 'goto changed-move' -ex why >out 2>&1
  grep -qx 'The first changed move is at tick 130: ghost 0 now goes right, not left.' out
  grep -q '^Ghost 0, tick 130, .*: will go right' out
}

test_reload_and_diff_agree_on_the_first_changed_move() {
  local runs tick
  for runs in 15 40; do
    write_ghost
    cp g.g old.g
    sed "s/^ *hlt/if runs > $runs\nmov a, UP\nint 0\nendif\nhlt/" g.g >new.g
    ghostdbg --batch -m arcade -l greedy g.g -ex 'goto end' -ex 'shell cp new.g g.g' -ex reload >out 2>&1
    tick=$(sed -nE 's/^The first changed move is at tick ([0-9]+):.*/\1/p' out)
    ((tick > 130 * runs))
    expect 1 "goto $tick:" ghostdbg diff -m arcade -l greedy --seed 0 --games 1 old.g g.g
  done
}

test_a_later_change_is_not_named_and_clears_the_mark() {
  write_ghost
  expect 1 'No move has changed up to tick 390' ghostdbg --batch -m arcade g.g -ex 'goto 390' \
    -ex 'shell sed -i "s/= LEFT/= RIGHT/" g.g' -ex reload \
    -ex 'shell sed -i "s/^ *hlt/if runs > 9\nmov a, UP\nint 0\nendif\nhlt/" g.g' -ex reload -ex 'goto changed-move'
}

test_a_breakpoint_follows_a_block_that_moves() {
  printf 'call one\ncall two\nhlt\n' >head.g
  printf 'proc one\ninc a\nadd a, 2\nadd a, 3\nret\nendp\n' >one.g
  printf 'proc two\ninc b\ninc c\ninc d\ninc e\ninc f\ninc g\nret\nendp\n' >two.g
  cat head.g one.g two.g >g.g
  expect 0 'at g.g:15' ghostdbg --batch g.g -ex 'break 6' -ex 'shell cat head.g two.g one.g >g.g' -ex reload \
    -ex 'info breakpoints'
  echo 'include "one.g"' >include.g
  expect 0 'at one.g:3' ghostdbg --batch g.g -ex 'break 15' -ex 'shell cat head.g two.g include.g >g.g' -ex reload \
    -ex 'info breakpoints'
  expect 0 'The line of stop 1 is gone, so it has moved to line 6' ghostdbg --batch g.g -ex 'break 6' \
    -ex 'shell sed -i 6d g.g' -ex reload
}

test_a_breakpoint_does_not_go_to_like_code_in_another_file() {
  printf 'int 3\nint 5\nint 6\n' >lib.g
  printf 'inc a\nint 3\nint 5\nint 6\ninclude "lib.g"\nhlt\n' >g.g
  expect 0 'at g.g:4' ghostdbg --batch g.g -ex 'break 3' -ex 'shell sed -i "3s/.*/inc b\n&\ninc c/" g.g' \
    -ex 'shell echo "; a note" >>lib.g' -ex reload -ex 'info breakpoints'
}

test_a_breakpoint_whose_line_is_gone_says_where_it_now_stops() {
  printf 'inc a\ninc b\nX = 3\nvar q\ninc q\n' >g.g
  expect 0 'moved to line 4' ghostdbg --batch g.g -ex 'break 2' -ex 'shell sed -i 2d g.g' -ex reload
}

test_a_dot_goes_with_its_line_to_another_file_and_stays_there() {
  start_editing
  sed -n 4,8p g.g >laps.g
  sed -i '4,8c\include "laps.g"' g.g
  await '"path":"laps.g"},"line":4'
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":7,"condition":"laps == 2 && runs >= 2"}]}' \
    '"path":"laps.g"},"line":4'
  answers restart '{"arguments":{"program":"g.g","args":["-m","grid"]}}' ''
  await '"reason":"breakpoint"'
  answers stackTrace '{"threadId":1}' '"path":"laps.g"},"line":4'
  hang_up >rest
}

test_a_new_line_under_an_edited_one_waits_for_the_edit() {
  start_editing
  sed -i '8c\    mov a, UP\n    inc g\n    mvo f' g.g
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":9}]}' 'This line is new'
  sed -i 's/mvo f/inc f/' g.g
  await '"verified":true'
  [[ $heard == *'"line":9'* ]]
  hang_up >rest
}

test_a_report_is_not_repeated_after_a_motion_or_in_another_game() {
  start_editing
  cp g.g other.g
  sed -i '3i\    inc h' g.g
  await 'No move has changed up to tick 260'
  types 'goto 3000'
  types reload 'the instructions are the same'
  echo nonsense >>g.g
  await 'The edit has errors'
  types 'game ghost \"other.g\"' '"result"'
  answers scene '{}' '"edit":"","editWaits":false'
  hang_up >rest
}

test_an_error_in_an_include_of_two_ghosts_is_given_once() {
  echo 'inc b' >lib.g
  printf 'include "lib.g"\nhlt\n' | tee one.g >two.g
  if ghostdbg --batch one.g two.g -ex 'shell echo mvo a >lib.g' -ex reload >out 2>&1; then fail 'it was loaded'; fi
  if ghostdbg --batch one.g two.g >>out 2>&1; then fail 'it was opened'; fi
  [[ $(grep -c "unknown instruction 'mvo'" out) == 2 ]]
}

test_undoing_an_edit_leads_back_to_the_same_place() {
  start_editing
  sed -i '3i\    mov a, DOWN\n    int request\n    hlt' g.g
  await 'no longer comes to your line'
  is_on_line 3
  sed -i 3,5d g.g
  await Reloaded
  is_on_line 7
  holds "\$tick == 260 && laps == 2"
  hang_up >rest
}

test_a_line_that_comes_back_gets_its_breakpoint_and_its_arrow_again() {
  start_editing
  sed -i '7s/^/;/' g.g
  await 'The line of stop 1 is gone'
  is_on_line 8
  sed -i '7s/^;//' g.g
  await '"verified":true,"source":{"path":"g.g"},"line":7'
  is_on_line 7
  holds 'laps == 2'
  hang_up >rest
}

test_the_scene_says_what_a_reload_changed() {
  start_editing
  types 'set var h = 1'
  sed -i 's/= LEFT/= RIGHT/' g.g
  answers scene '{}' '"editWaits":true'
  types reload
  answers scene '{}' '"edit":"The first changed move'
  types next
  answers scene '{}' '"edit":""'
  hang_up >rest
}

test_lines_are_those_of_a_draft_until_it_ends() {
  start_editing
  answers draft '{"path":"g.g","text":"inc g\n; a note\n'"$(sed 's/$/\\n/' g.g | tr -d '\n')"'"}' ''
  is_on_line 9
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":10},{"line":1}]}' 'This line is new'
  types 'info breakpoints' 'g.g:8'
  ask draft '{"path":"g.g"}'
  await '"verified":true,"source":{"path":"g.g"},"line":3' # the one that waited
  await '"reason":"edit"'
  is_on_line 7
  hang_up >rest
}

test_a_quick_command_is_for_the_ghost_that_the_last_one_selected() {
  write_ghost
  connect
  ask launch '{"program":"g.g","hasExtension":true,"stopOnEntry":true}'
  ask configurationDone
  await entry
  answers evaluate '{"expression":"ghost 2","context":"repl","frameId":1}' ''
  answers scopes '{"frameId":1}' Variables
  answers evaluate '{"expression":"ghost","context":"repl","frameId":1}' 'host 2'
  answers stackTrace '{"threadId":3}' '"id":'
  [[ $heard =~ \"id\":([0-9]+) ]]
  answers scopes "{\"frameId\":${BASH_REMATCH[1]}}" Variables
  answers evaluate '{"expression":"ghost","context":"repl","frameId":1}' 'host 0'
  hang_up >rest
}

test_a_breakpoint_comes_back_to_the_right_one_of_two_like_lines() {
  printf '%s\n' 'inc h' 'mov a, 0' 'int 5' 'mov c, a' 'mov a, 1' 'int 5' 'mov d, a' 'int 0' hlt | tee whole >g.g
  expect 0 'at g.g:6' ghostdbg --batch g.g -ex 'break 6' -ex 'shell sed -i 2,7d g.g' -ex reload \
    -ex 'shell cp whole g.g' -ex reload -ex 'info breakpoints'
}

test_a_save_while_playing_keeps_the_breakpoints_and_the_reason_for_the_stop() {
  printf 'inc a\ninc b\ntop: jmp next\nnext: jmp top\n' >spin.g
  connect
  ask launch '{"program":"spin.g","args":["-m","random:256x256:1:256","-l","none"]}'
  local never='"condition":"a == 999"'
  ask setBreakpoints '{"source":{"path":"spin.g"},"breakpoints":[{"line":1,'"$never"'},{"line":2,'"$never"'}]}'
  ask configurationDone
  await 'response launch'
  sed -i '1i\; a note' spin.g
  await 'It will be loaded when the game stops'
  answers setBreakpoints '{"source":{"path":"spin.g"},"breakpoints":[{"line":2,'"$never"'},{"line":3,'"$never"'}]}' \
    '"line":2,"instructionReference":"0x00"'
  ask setFunctionBreakpoints '{"breakpoints":[{"name":"top"}]}'
  await Reloaded
  await '"reason":"function breakpoint"'
  hang_up >rest
}

test_a_save_gives_its_first_error_and_the_use_of_its_macro() {
  start_editing
  printf 'macro put value\nmov h, value\nendm\nput lasp\nmov a, nosuch\n' >>g.g
  await lasp
  [[ $heard == *"g.g:14:1: note: in the macro 'put', used here\\nThere are more errors"* ]]
  [[ $heard != *nosuch* ]]
  hang_up >rest
}

test_the_same_error_is_printed_once() {
  start_editing
  echo nonsense >>g.g
  await 'The edit has errors'
  echo '; a note' >>g.g
  ask threads
  hang_up >rest
  grep -q 'response threads' rest
  if grep nonsense rest; then fail 'it was printed again'; fi
}

test_vs_code_gets_short_names_one_arrow_and_its_remote_hover() {
  local PROTOCOL_LOG=$PWD/messages
  mkdir 'my ghosts' && cd 'my ghosts' || return
  write_ghost
  connect
  ask launch '{"program":"'"$(pwd -P)"'/g.g","cwd":"'"$(pwd -P)"'","hasExtension":true,"args":["-ex","break 7"]}'
  ask configurationDone
  await '"reason":"breakpoint"'
  is_on_line 7
  answers stackTrace '{"threadId":2}' '"line":0'
  local uri="vscode-remote://ssh-remote%2Bhost${PWD// /%20}/g.g"
  answers evaluate '{"expression":"laps","context":"hover","line":7,"source":{"path":"'"$uri"'"}}' '"result":"1"'
  types 'break 99' 'line 99'
  grep -q 'line 99 of g.g.' "$PROTOCOL_LOG" # with its folders, if it had any
  hang_up >rest
}

test_delete_leaves_a_ticked_event() {
  start_editing
  answers setExceptionBreakpoints '{"filters":["death"]}' '"verified":true'
  types delete
  await 'stays until you untick its box'
  types 'info breakpoints' death
  hang_up >rest
}

test_a_save_keeps_the_selected_frame() {
  printf 'call one\nhlt\nproc one\ninc a\nret\nendp\n' >g.g
  connect
  ask launch '{"program":"g.g","args":["-ex","break 4"]}'
  ask configurationDone
  await '"reason":"breakpoint"'
  types up
  sed -i '4a\inc b' g.g
  await Reloaded
  types frame '#1'
  hang_up >rest
}

test_a_breakpoint_on_a_line_that_became_two_works_while_the_edit_waits() {
  start_editing
  types 'set var h = 1'
  sed -i '6c\    inc g\n    add laps, 1' g.g
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":7}]}' '"verified":true'
  [[ $heard == *'"line":7'* ]]
  hang_up >rest
}

test_a_restart_after_a_save_at_the_end_begins_again_and_repeats_the_report() {
  start_editing
  types 'goto end'
  sed -i 's/= LEFT/= UP/' g.g
  await 'The first changed move'
  ask restart
  await 'Reloaded.\nThe first changed move'
  await '"reason":"breakpoint"'
  holds "\$tick == 260"
  hang_up >rest
}

test_a_save_keeps_the_tick_the_pass_and_the_breakpoint() {
  start_editing
  sed -i '3i\; a note\n    inc h' g.g
  await 'No move has changed up to tick 260'
  await '"reason":"edit"'
  is_on_line 9
  holds "\$tick == 260 && laps == 2 && h == 2"
  ask continue
  await '"reason":"breakpoint"'
  is_on_line 9 2
  hang_up >rest
}

test_a_save_keeps_the_moment_of_another_ghost_and_the_end_of_the_game() {
  start_editing
  types 'ghost 2'
  sed -i '3i\    inc h' g.g
  await Reloaded
  holds "\$tick == 260 && \$ghost == 2"
  types 'goto end'
  sed -i '3d' g.g
  await Reloaded
  types 'info moment' ':end'
  hang_up >rest
}

test_while_an_error_waits_lines_are_those_of_the_saved_text() {
  start_editing
  sed -i '3i\    mvo h, 1\n    inc h' g.g
  await 'The edit has errors'
  is_on_line 9
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":4},{"line":11}]}' 'This line is new'
  ask continue
  await '"reason":"breakpoint"'
  is_on_line 11
  holds 'a == WAY'
  sed -i 's/mvo/mov/' g.g
  await 'Reloaded'
  await '"verified":true,"source":{"path":"g.g"},"line":4'
  hang_up >rest
}

test_a_new_include_is_taken_once_it_exists() {
  start_editing
  sed -i '3i\include "part.g"' g.g
  await 'cannot include'
  echo 'inc h' >whole
  mv whole part.g
  await 'Reloaded, as g.g now assembles'
  holds 'h == 2'
  echo 'add h, 2' >part.g
  await 'Reloaded, as part.g'
  holds 'h == 4'
  hang_up >rest
}

test_a_save_never_drops_a_change() {
  start_editing
  types 'set var h = 7'
  sed -i '1i\; a note' g.g
  await 'the instructions are the same'
  holds 'h == 7 && laps == 2'
  sed -i 's/= LEFT/= RIGHT/' g.g
  await 'would drop your changes'
  holds 'h == 7 && WAY == LEFT'
  ask restart
  await 'The first changed move'
  holds 'h == 0 && WAY == RIGHT'
  hang_up >rest
}

test_a_save_waits_for_a_game_that_is_playing() {
  printf 'top: inc a\njmp top\n' >spin.g
  connect
  ask launch '{"program":"spin.g","args":["-m","random:256x256:1:256","-l","none"]}'
  ask configurationDone
  await 'response launch'
  sed -i '1i\; a note' spin.g
  await 'It will be loaded when the game stops'
  ask pause
  await 'Reloaded'
  hang_up >rest
}

# save_a_slow_ghost TICK: goes there with a quick one first.
save_a_slow_ghost() {
  echo hlt >spin.g
  connect
  ask launch '{"program":"spin.g","args":["-m","random:256x256:1:256","-l","none"],"stopOnEntry":true}'
  ask configurationDone
  await entry
  types "goto $1"
  printf 'top: inc a\njmp top\n' >spin.g
  ask threads
}

test_a_pause_interrupts_a_long_save() {
  save_a_slow_ghost 2000000
  await 'Playing the edited game'
  ask pause
  await 'It was interrupted before tick'
  hang_up >rest
}

test_a_restart_lets_a_save_finish() {
  save_a_slow_ghost 260000
  ask restart
  await 'response restart'
  holds "\$tick >= 260000"
  hang_up >rest
}

test_a_break_in_the_console_gets_its_dot_and_keeps_its_condition() {
  start_editing
  types 'break 9 if runs == 5'
  answers setBreakpoints '{"source":{"path":"'"$(pwd -P)"'/g.g"},"breakpoints":[{"line":9}]}' '"id":2'
  answers setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[]}' '[]'
  ask continue
  await '"reason":"breakpoint"'
  holds 'runs == 5'
  ask evaluate '{"expression":"break 10","context":"repl"}'
  await '"reason":"new"'
  [[ $heard == *'"line":10,'* ]]
  hang_up >rest
}

test_another_ghost_is_announced_with_continued() {
  start_editing
  types 'ghost 2'
  await 'event '
  [[ $heard == 'event continued'* ]]
  hang_up >rest
}

test_the_console_gives_an_expression_its_own_error() {
  start_editing
  types 'c / 0' 'Division by zero'
  types '[300]' 'from 0 to 255'
  types 'laps + nosuch' nosuch
  types 'h = nosuch' nosuch
  types 'nosuch+1' "'nosuch'"
  types 'brek 7' 'Undefined command'
  types 'nosuch/2' "'nosuch'"
  types 'brek *3' 'Undefined command'
  types 'prnt/x a' 'Undefined command'
  types 'p/x laps' 0x2
  hang_up >rest
}

test_memory_views_follow_changes_and_motions() {
  start_editing
  answers readMemory '{"memoryReference":"0x01","count":1}' '"data"'
  ask setExpression '{"expression":"laps","value":"1"}'
  await 'event memory {"memoryReference":"0x01"'
  ask next
  await 'event memory {"memoryReference":"0x01"'
  hang_up >rest
}

test_hit_counts_start_again_with_the_game() {
  start_editing
  ask setBreakpoints '{"source":{"path":"g.g"},"breakpoints":[{"line":4,"hitCondition":"==5"}]}'
  types run
  types run 'tick 260'
  hang_up >rest
}

test_a_log_message_has_arrays_and_braces() {
  printf 'table t = 11, 22\nhlt\n' >t.g
  connect
  ask launch '{"program":"t.g","args":["--until","130"]}'
  ask setBreakpoints '{"source":{"path":"t.g"},"breakpoints":[{"line":2,"logMessage":"{{t}} is {t}, {t[1]}"}]}'
  ask configurationDone
  await '{t} is {11, 22}, 22'
  hang_up >rest
}

test_the_filter_for_asserts_decides_whether_they_stop() {
  local filters reason
  printf 'assert a == 9\nhlt\n' >a.g
  while read -r filters reason; do
    connect
    ask launch '{"program":"a.g","args":["--until","300"]}'
    ask setExceptionBreakpoints "{\"filters\":$filters}"
    ask configurationDone
    await 'event stopped'
    [[ $heard == *"$reason"* ]]
    hang_up >rest
  done <<'END'
["failed-assert"] Assertion failed
[] The game is over
END
}

test_a_hover_goes_by_its_line_and_variables_has_arguments() {
  cat >h.g <<'END'
macro put value
    mov h, value
endm
    call one
    call two
    hlt
proc one
    var n
    mov n, 1
    ret
endp
proc two
    var n
    mov n, 2
    put 5
    put 6
    ret
endp
END
  connect
  ask launch '{"program":"h.g"}'
  ask setBreakpoints '{"source":{"path":"h.g"},"breakpoints":[{"line":2,"hitCondition":"2"}]}'
  ask configurationDone
  await '"reason":"breakpoint"'
  local line name value
  while read -r line name value; do
    answers evaluate '{"expression":"'"$name"'","context":"hover","source":{"path":"h.g"},"line":'"$line}" \
      "\"result\":\"$value\""
  done <<'END'
8 n 1
9 n 1
14 n 2
2 value 6
END
  answers variables '{"variablesReference":512}' '{"name":"value","evaluateName":"6","value":"6"'
  hang_up >rest
}

test_paths_keep_their_links_and_a_relative_folder_survives_a_restart() {
  mkdir -p real/sub
  ln -s real link
  echo hlt >real/lib.g
  echo 'include "../lib.g"' >real/sub/a.g
  connect
  ask launch '{"program":"sub/a.g","cwd":"link","stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
  ask restart '{"arguments":{"program":"missing.g","cwd":"link/sub"}}'
  await 'Not restarted'
  types reload Reloaded
  ask restart '{"arguments":{"program":"sub/a.g","cwd":"link","args":["-m","grid"],"stopOnEntry":true}}'
  await '"reason":"entry"'
  answers stackTrace '{"threadId":1}' '"path":"link/lib.g"'
  hang_up >rest
}

test_going_back_from_a_fault_stays_in_its_proc() {
  printf 'call ratio\nhlt\nproc ratio\nmov a, 9\ndiv a, b\nret\nendp\n' >f.g
  expect 0 'div a, b' ghostdbg --batch f.g -ex 'catch fault' -ex continue -ex reverse-next \
    -ex 'assert a == 9 && pc == 4'
  expect 0 'call ratio' ghostdbg --batch f.g -ex 'catch fault' -ex continue -ex reverse-finish
}

run_tests
