#!/usr/bin/env bash
# `ghostdbg dap`, as a client sees it. In the transcripts of tests/protocol, `## ` begins a conversation, `> ` is a
# request, `< ` a message that must come next, and `$ ` a shell command. UPDATE=1 rewrites what comes.
source "$SOURCE_DIR/tests/lib.sh"
source "$SOURCE_DIR/tests/protocol.sh"

replay() {
  local line command
  while IFS= read -r line; do
    [[ $line == '< '* ]] || { [[ $line != '## '* || -z ${adapter:-} ]] || hang_up && printf '%s\n' "$line"; }
    case $line in
      '## '*) connect ;;
      '$ '*)
        bash -c "${line#??}"
        while [[ -n ${UPDATE:-} ]] && transcribe 0.6; do :; done # the adapter notices a save by itself
        ;;
      '> '*)
        read -r command line <<<"${line#??}"
        ask "$command" "$line"
        while [[ -n ${UPDATE:-} ]] && transcribe 0.2; do :; done
        ;;
      '< '*) [[ -n ${UPDATE:-} ]] || transcribe || return ;;
    esac
  done
  hang_up
}

test_transcripts() {
  local file
  for file in "$SOURCE_DIR"/tests/protocol/*.txt; do
    replay <"$file" >replayed || true
    [[ -z ${UPDATE:-} ]] || cp replayed "$file"
    diff -u "$file" replayed
  done
}

# Each of its 256 ghosts uses its whole budget, so the game would take minutes.
start_long_game() {
  printf 'top: inc a\njmp top\n' >spin.g
  connect
  ask initialize '{}'
  ask launch '{"program":"spin.g","args":["-m","random:256x256:1:256","-l","still"],"stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
}

test_a_game_that_is_playing_answers_and_pauses() {
  start_long_game
  ask continue '{"threadId":1}'
  ask threads
  await 'Ghost 255'
  ask next '{"threadId":1}'
  await 'pause it first'
  ask pause '{"threadId":1}'
  await '"reason":"pause"'
  ask continue '{"threadId":1}'
  ask setBreakpoints '{"source":{"path":"spin.g"},"breakpoints":[{"line":2}]}'
  await '"reason":"breakpoint"'
  hang_up >rest
}

test_pause_ends_a_command_that_never_would() {
  start_long_game
  ask evaluate '{"expression":"while 1\nend","context":"repl"}'
  await 'event continued'
  ask pause '{"threadId":1}'
  await Interrupted
  await '"reason":"pause"'
  hang_up >rest
}

test_a_closed_input_ends_the_process_at_once() {
  start_long_game
  ask evaluate '{"expression":"while 1\nend","context":"repl"}'
  hang_up >rest
  grep -q Interrupted rest
  start_long_game
  ask continue '{"threadId":1}'
  hang_up >rest
  expect 1 '' grep stopped rest
}

test_only_the_protocol_reaches_standard_output() {
  connect
  ask launch '{"program":"count.g","args":["-m","ring.txt"],"stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
  ask evaluate '{"expression":"shell echo one; echo two >/dev/stdout; cat","context":"repl"}'
  await '"result":"one\ntwo"'
  ask evaluate '{"expression":"set logging file /dev/stdout\nset logging on\necho three\\n","context":"repl"}'
  await three
  ask disconnect
  await 'response disconnect'
  hang_up >rest
  [[ ! -s rest ]]
  grep -q three errors
}

test_a_restart_that_fails_leaves_a_finished_game_as_it_was() {
  connect
  ask launch '{"program":"count.g","args":["-m","ring.txt","-l","still"]}'
  ask configurationDone
  await 'event stopped'
  echo nonsense >>count.g
  ask restart
  await '"category":"important","output":"Not restarted'
  await 'response restart'
  [[ $heard != *'"success":false'* ]]
  ask evaluate '{"expression":"info moment","context":"repl"}'
  await 'response evaluate'
  [[ $heard == *2340* ]]
  hang_up >rest
}

test_a_restart_forgets_a_listing_of_a_file_that_is_gone() {
  printf 'inc b\n%.0s' {1..40} >part.g
  printf 'mov a, 1\ninclude "part.g"\nint 0\nhlt\n' >whole.g
  connect
  ask launch '{"program":"whole.g","args":["-m","ring.txt"],"stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
  ask evaluate '{"expression":"list part.g:5","context":"repl"}'
  await '10      inc b'
  printf 'mov a, 2\nint 0\nhlt\n' >whole.g
  ask restart
  await 'event stopped'
  ask evaluate '{"expression":"list","context":"repl"}'
  await 'response evaluate'
  [[ $heard == *'"result":"1       mov a, 2\n2       int 0\n3       hlt"'* ]]
  hang_up >rest
}

# Its one run goes round twenty times, and counts them in b. The jne is two instructions.
start_counting() {
  printf 'top: inc b\njne top, b, 20\nhlt\n' >rounds.g
  connect
  ask launch '{"program":"rounds.g","args":["-m","random:5x5:0:1","--until","130"],"stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
}

# stops_with REQUEST EXPRESSION: after that motion, the expression holds.
stops_with() {
  ask "$1" '{"threadId":1}'
  await 'event stopped'
  ask evaluate "{\"expression\":\"$2\",\"context\":\"watch\"}"
  await 'response evaluate'
  [[ $heard == *'"result":"1"'* ]] || fail "after $1, '$2' gave: $heard"
}

test_a_hit_count_stops_at_just_the_hits_that_it_allows() {
  local count rounds round
  while read -r count rounds; do
    start_counting
    ask setBreakpoints '{"source":{"path":"rounds.g"},"breakpoints":[{"line":2,"hitCondition":"'"$count"'"},{"line":3}]}'
    for round in $rounds; do stops_with continue "b == $round && pc == 1"; done
    stops_with continue 'pc == 3'
    hang_up >rest
  done <<'END'
<3 1 2
<=2 1 2
==7 7
>18 19 20
>=19 19 20
END
}

test_going_back_does_not_restart_the_count_to_every_third_hit() {
  start_counting
  ask setBreakpoints '{"source":{"path":"rounds.g"},"breakpoints":[{"line":2,"hitCondition":"%3"}]}'
  stops_with continue 'b == 3'
  stops_with continue 'b == 6'
  stops_with stepIn 'b == 6 && pc == 0'
  stops_with stepIn 'b == 7'
  stops_with reverseContinue 'b == 6'
  stops_with continue 'b == 8'
  hang_up >rest
}

test_a_step_ends_when_its_line_begins_again() {
  printf 'wait: jne wait, a, 1\nhlt\n' >wait.g
  connect
  ask launch '{"program":"wait.g","args":["-m","ring.txt"],"stopOnEntry":true}'
  ask configurationDone
  await '"reason":"entry"'
  stops_with stepIn "pc == 0 && \$steps == 2"
  hang_up >rest
}

test_a_bad_message_is_answered_and_the_next_is_read() {
  connect
  frame '{"seq":1,' >&3
  await 'cannot be read as JSON'
  ask evaluate '{"expression":"a\u0000"}'
  await 'response evaluate "success":false'
  frame '[]' >&3
  await "needs a 'type'"
  ask threads '"no object"'
  await '"threads":[]'
  hang_up >rest
}

test_input_that_is_no_protocol_ends_it() {
  expect 2 'Content-Length from 0 to 4194304' ghostdbg dap < <(printf 'Content-Length: 99999999999\r\n\r\n')
  expect 2 'not the Debug Adapter Protocol' ghostdbg dap </dev/zero
  expect 0 '' ghostdbg dap < <(printf 'Content-Length: 10\r\n\r\n{')
}

test_a_client_that_waits_is_asked_for_its_breakpoints() {
  connect
  ask initialize '{}'
  await 'event initialized'
  ask setFunctionBreakpoints '{"breakpoints":[{"name":"lwalling1"}]}'
  await '"reason":"pending"'
  ask configurationDone
  ask launch '{"program":"brilliant"}'
  await '"verified":true'
  await '"reason":"function breakpoint"'
  hang_up >rest
}

run_tests
