#!/usr/bin/env bash
# shellcheck disable=SC2016 # a $ in single quotes is the debugger's
. "$SOURCE_DIR/tests/lib.sh"
. "$SOURCE_DIR/tests/tmux.sh"
workloads=$SOURCE_DIR/tests/bench/workloads
endless=(-m "$workloads/sealed-huge-256.txt" -l still "$workloads/heavy.ghc")

test_the_defining_use() {
  debug 80 24
  see 'Maze' 'Ghosts (4)' 'brilliant.g' 'Registers' 'Variables' 'Memory' 'The checks give 2 warnings'
  enter 'break lwalling1' 'display %good_dir_num'
  see '1: %good_dir_num = 0'
  enter continue
  see 'Breakpoint 1, ghost 1, tick 132, lwalling1 at brilliant.g:170' '●▶170' '1: %good_dir_num = 1' '▶1↓ 8,7'
  enter step
  see ' ▶171' 'Memory [3] %current_dir'
  see_pattern '%current_dir +2 was 1'
}

test_maze_shows_ghosts_probes_trail_and_fright() {
  debug 120 36 -ex 'goto 1500'
  see 'λ' '•'
  see_no '▓▓'
  enter 'goto 6110:0:600'
  see '▓▓' '░' '0⇐' 'fright' 'invisible'
  await styled '48;5;19m'
}

test_maze_scrolls_and_zooms_with_256_ghosts() {
  debug 80 24 "${endless[@]}"
  enter 'ghost 255'
  see '▶255↓' cropped
  single_keys
  press - - - - - - - -
  see 'zoom 1:32' 'λ'
  press + + + + +
  see_no zoom
  press g
  see '▶  0↓'
}

test_source_shows_what_happened_and_finds_text() {
  debug 120 36 -ex 'tui close why' -ex 'break lwalling1' -ex continue
  see 'follow < main' "square 10,7: a ghost's start" '6 = 0? not taken' '164! 94'
  await styled '38;5;32mmov'
  single_keys
  press / t a k e _ s e c o n d a r y : Enter
  see '138     take_secondary:' '▷133'
  press / z z Enter
  see 'Not found: zz'
  press h
  see 'typical'
}

test_a_long_line_stays_readable() {
  printf 'inc a ; %s the end\nhlt ; %s unseen\n' "$(printf 'word %.0s' {1..25})"{,} >long.g
  debug 80 24 long.g
  see 'the end' '…'
  see_no unseen
}

test_changes_stand_out_and_memory_is_whole() {
  debug 200 60 -m ring.txt -l still count.g
  enter 'display h' 'step 5'
  see 'h  17*' '1: h = 17' '5/1024' 'f0: 00' 'will go left' '[7]   %count'
  click '01 00 00 00 00 00 00 00 00'
  see '[7] %count = 1'
}

# He dies on tick 780, and ghost 1 moves on tick 792.
test_timeline_hides_what_only_a_question_has_played() {
  debug 80 24 -m ring.txt -l still count.g
  enter 'goto 762:end' 'ghost 1' 'why next' 'print 7'
  see '$1 = 7'
  see_pattern '●┤┄+ 762'
  enter 'goto 900'
  see_pattern '✕━+●┤┄+ 924'
}

test_timeline_shows_landmarks_and_travels() {
  debug 80 24 -m ring.txt -l still count.g
  enter 'goto 1200' 'mark middle' 'goto 2000' 'goto start'
  see_pattern '●─+✕─+◆─+✕─+┤ 2080'
  click '◆'
  see 'Ghost 0, tick 1300'
  single_keys
  press .
  see 'tick 1560'
  press , , '<'
  see 'tick 650'
  press End
  see 'tick 2080'
}

test_prompt_edits_completes_and_remembers() {
  debug 80 24
  press 'rint 4' Home p End 2 Left DC 1 Enter
  see '$1 = 41'
  press 'brea' Tab lwal Tab Tab Tab
  see '(ghostdbg) break lwalling' 'lwalling5'
  press C-u 'p %good_dir_n' Tab Enter
  see '$2 = 0'
  press C-r 41 é BSpace
  see 'reverse-i-search'
  press Enter
  see '$3 = 41'
  press C-r C-x Up C-u
  press 'source coun' Tab
  see 'source count.g'
  press C-u 'print 1 2' M-b M-d Enter
  see '$4 = 1'
  paste_text $'print 100\nprint 200\n'
  press Enter
  see '$6 = 200'
  grep -qx 'print 200' .local/state/ghostdbg/history
}

# From 8.3 on, readline's own search is safe, and its Enter only fetches the line.
test_vi_mode_keeps_its_escape_and_searches() {
  echo 'set editing-mode vi' >.inputrc
  debug 80 24
  enter 'print 7' 'print 8'
  press Escape / 7
  if pkg-config --atleast-version=8.3 readline; then
    see '/7'
    press Enter
  else
    see 'reverse-i-search'
  fi
  press Enter
  see '$3 = 7'
}

test_searching_the_history_by_prefix() {
  printf '"\\e[%s": history-search-%s\n' A backward B forward >.inputrc
  debug 80 24
  enter 'print 7' 'print 8'
  press Up C-u Up C-u Down Enter C-u
  enter 'echo a' 'print 9'
  see '= 9'
  press ec Up End ' b'
  see '(ghostdbg) echo a b'
}

test_a_joined_test_notes_each_comparison() {
  printf 'mov a, 4\nif a == 4 && (b == 1 || c < 2)\ninc d\nendif\nhlt\n' >joined.g
  debug 200 50 joined.g -ex 'until 3'
  see '4 == 4? yes, 0 == 1? no, 0 < 2? yes'
}

test_the_source_follows_macros_into_other_files() {
  cp -r "$SOURCE_DIR"/tests/data/{sight.g,lib} .
  debug 140 45 sight.g -ex 'tui close why' -ex 'until 27'
  see 'sight.g 61/256  look < main' 'Variables  look'
  see_pattern 'dx +0 +1 +0 255'
  see_pattern '▶ 27 .*advance x, y'
  single_keys
  press x
  see 'add look.x, [g]' 'add look.y, [g]'
  press x s
  see 'lib/moves.g  shift < advance < look < main'
  see_pattern '▷ 12 .*shift x, dx'
  press o Down Space
  see 'file sight.g, line 28.'
  press c
  see_pattern '●▶ 28'
  see_pattern 'while f < SIGHT +0 < 6\? yes'
}

test_the_history_keeps_a_repeated_line_once() {
  debug 80 24
  enter 'print 7' 'print 8' 'print 8'
  see '$3 = 8'
  press Up Up Enter
  see '$4 = 7'
}

test_an_inputrc_may_shorten_the_history() {
  echo 'set history-size 5' >.inputrc
  mkdir -p .local/state/ghostdbg
  seq -f 'print %g' 20 >.local/state/ghostdbg/history
  debug 80 24
  enter 'print 99' 'print 100'
  see '= 100'
  press Up Up Up Enter
  see '$3 = 20'
}

test_a_paste_is_text_and_waits_for_enter() {
  VISUAL=false EDITOR=false debug 80 24
  single_keys
  paste_text 'break main'
  see '(ghostdbg) break main'
  see_no Copied
  press C-u
  enter 'help all'
  see '--More--'
  paste_text $' print\t1\e\nprint 2\n'
  see '(ghostdbg)  print 1↵print 2↵' Maze
  see_no '$1 ='
  press Enter
  see '$1 = 1' '$2 = 2'
  press C-r
  paste_text $'nt 1\n'
  see "search)\`nt 1':  print 1"
  press C-c
  single_keys
  press /
  paste_text $'take_secondary:\nss'
  see_pattern '^/take_secondary:$'
  press Enter
  see '138     take_secondary:'
}

test_a_paste_outlasts_an_animation() {
  debug 80 24 -m ring.txt -l keys count.g
  enter 'animate 1'
  see 'steer Lambda-Man'
  paste_text $'print 5\n'
  press Down
  see 'λ↓' 'steer Lambda-Man'
  press x
  see '(ghostdbg) print 5↵'
}

test_a_paste_may_come_in_parts_or_never_end() {
  debug 80 24
  single_keys
  press $'\e[200~print 3\r\n\e[2'
  await property_is keypad_cursor_flag 0
  press '01~'
  see_pattern '^.ghostdbg. print 3↵$'
  press $'\e[200~never'
  await property_is keypad_cursor_flag 0
  press C-c
  see Quit
  enter 'print 4'
  see '$1 = 4'
}

test_long_output_is_paged_and_kept() {
  debug 80 24
  enter 'help all'
  see 'Running:' '--More--'
  press Space
  see 'Explaining:'
  press q
  see 'Maze'
  enter 'dprintf main ghost 0,"run %d\n",$runs' 'move 30'
  see 'PgUp shows them' 'Maze'
  press PageUp PageUp
  see 'run 2'
}

test_single_keys_and_the_mouse() {
  debug 100 30 -m ring.txt -l still count.g
  press C-x s s s
  see '▶  9'
  press S Down Space
  see '●   9'
  press c m M
  see 'Breakpoint 1'
  press '?'
  see 'toggle a breakpoint' 'give this pane the whole screen'
  press Tab z
  see_no Registers
  press z :
  see Registers '(ghostdbg)'
  click 'add %slot'
  see '●  10'
  click 'add %slot'
  see_no '●  10'
  click '1↓'
  see 'Registers  ghost 1'
  mouse 64 50 5 2
  see 'Counts its runs'
}

test_an_author_can_play_get_caught_and_rewind() {
  debug 80 24 -m ring.txt -l keys count.g
  enter 'catch death' 'animate 1'
  see 'steer Lambda-Man'
  press Down
  see 'λ↓'
  await shows -E 'λ. 1,[23]'
  press x
  enter 'animate 100'
  see 'caught Lambda-Man at 1,3'
  enter 'reverse-move 2'
  see 'lives 3'
}

test_any_size_and_back() {
  debug 80 24
  local before size
  before=$(screen)
  for size in 1x1 2x30 200x2 59x17 110x18; do term resize-window -x "${size%x*}" -y "${size#*x}" && press C-l; done
  term resize-window -x 200 -y 60
  see 'f0: 00'
  term resize-window -x 80 -y 24
  see "$(sed -n 11p <<<"$before")" "$(tail -n 1 <<<"$before")"
}

test_ctrl_c_stops_a_run_in_either_direction() {
  debug 80 24 "${endless[@]}"
  press 'half a line' C-c
  see Quit
  enter continue
  see 'Running: tick'
  press C-c
  see 'Interrupted'
  enter 'watch a + b + c if $steps == 2000' reverse-continue
  see 'Running: tick'
  press C-c
  see_no 'Running: tick'
  enter 'print $tick > 130'
  see '$1 = 1'
}

# dash edits no lines, so it neither hides nor mends what a program leaves behind.
launch_shell() {
  launch 80 24 PS1='$ ' VISUAL=./editor EDITOR=./editor dash -i
  enter 'ulimit -c 0'
}

# The marks round a paste would spoil the command.
shell_is_sane() {
  local mark=$((++checks_of_shell))
  await property_is alternate_on 0
  await property_is mouse_any_flag 0
  await at_shell
  paste_text "clear && stty -a | grep -o ' icanon .* echo ' && echo back \$((0 + $mark))."
  press Enter
  see ' echo' "back $mark."
}

at_shell() {
  local shell
  shell=$(term display -p '#{pane_pid}')
  (($(ps -o tpgid= -p "$shell") == shell))
}

signal_debugger() {
  kill -"$1" "$(pgrep -P "$(term display -p '#{pane_pid}')")"
}

# The line is edited, and a paste waits for Enter.
prompt_is_sane() {
  press C-u "$1" C-a 'print '
  see "(ghostdbg) print $1"
  paste_text $'1\nprint 2'
  press C-e '0' Enter
  see "= 2${1}0"
}

test_ctrl_z_signals_and_end_of_input_restore_the_terminal() {
  launch_shell
  enter ghostdbg
  see '(ghostdbg)'
  press C-z
  shell_is_sane
  enter fg
  see Maze
  enter 'print 5'
  see '$1 = 5'
  prompt_is_sane 7
  press C-d
  shell_is_sane
  for signal in TERM QUIT SEGV HUP; do
    enter ghostdbg
    see Maze
    signal_debugger "$signal"
    shell_is_sane
  done
}

test_edit_lends_the_terminal() {
  printf '#!/bin/sh\necho "editing $*"; read -r line; echo "$line" >>"$2"\n' >editor
  chmod +x editor
  cp count.g "it's \$x.g"
  VISUAL=./editor EDITOR=./editor debug 80 24 "it's \$x.g"
  enter edit
  see "editing +7 it's \$x.g"
  enter 'int 8'
  see 'has changed on disk' Maze
}

test_a_save_is_noticed_with_no_key() {
  cp "$SOURCE_DIR/samples/starter.g" mine.g
  debug 80 24 mine.g
  enter 'goto 2000'
  see 'tick 2080'
  echo '  mvo a, 1' >>mine.g
  see '(an edit waits)' 'the old program still runs'
  see_pattern "[│|]mine.g:[0-9]+: unknown instruction 'mvo'"
  printf 'mov a, UP\nint 0\nhlt\n' >mine.g
  see 'The first changed move is at tick' 'tick 2080'
  see_no 'an edit waits'
}

test_a_session_that_does_not_open_leaves_its_error_in_sight() {
  echo hlt >mine.g
  ghostdbg --batch mine.g -ex 'save session s.gdb' >out
  echo 'mvo a, 1' >>mine.g
  debug 80 24 -x s.gdb
  see 'The game was not opened' '(ghostdbg)'
  see_no "Try 'step'"
}

test_another_game_forgets_an_edit_that_waits() {
  echo hlt | tee mine.g >other.g
  printf 'game ghost "other.g"\nanimate\n' >other.gdb
  debug 80 24 mine.g
  echo 'mvo a, 1' >>mine.g
  see '(an edit waits)'
  enter 'source other.gdb'
  see other.g
  see_no 'an edit waits'
}

test_ctrl_z_in_the_editor_leaves_it_the_terminal() {
  printf '#!/bin/sh\necho editing; while read -r line; do echo "got <$line>"; done\n' >editor
  chmod +x editor
  launch_shell
  enter 'ghostdbg count.g'
  see Maze
  enter edit
  see editing
  press C-z
  shell_is_sane
  enter fg
  see 'ghostdbg count.g'
  paste_text $'text\n'
  see 'got <text>'
  property_is alternate_on 0
  press C-d
  see Maze
  prompt_is_sane 7
  press C-z
  shell_is_sane
}

test_plain_prompt_comes_back_after_ctrl_z() {
  local command
  launch_shell
  for command in 'ghostdbg --no-tui' 'ghostdbg --no-tui | cat'; do
    enter "$command"
    see '(ghostdbg)'
    press 'half a line'
    see 'half a line'
    press C-z
    shell_is_sane
    enter bg fg
    see '(ghostdbg) half a line'
    prompt_is_sane 7
    press C-d
    shell_is_sane
  done
}

test_plain_prompt_restores_the_terminal_when_it_is_killed() {
  local signal
  launch_shell
  for signal in QUIT TERM SEGV HUP; do
    enter 'ghostdbg --no-tui'
    see '(ghostdbg)'
    if [[ $signal == QUIT ]]; then press "C-\\"; else signal_debugger "$signal"; fi
    shell_is_sane
  done
}

test_plain_prompt_restores_the_terminal_when_its_pipe_closes() {
  launch_shell
  enter 'ghostdbg --no-tui | { sed -u "/^(ghostdbg)\|print/q"; exec <&-; echo "closed $((6 * 7))"; }'
  see 'The checks give'
  enter 'print 1'
  see 'closed 42'
  press ' '
  shell_is_sane
}

# A line is redrawn in the right place only if readline knows where it wraps.
test_plain_prompt_follows_resizes() {
  debug 40 24 --no-tui
  term resize-window -x 100 -y 24
  await has_columns 100
  press "$(printf '1%.0s' {1..60})" C-a 'print '
  see_pattern '^\(ghostdbg\) print 1{60}$'
}

test_plain_prompt_is_silent_at_ctrl_c() {
  debug 80 24 --no-tui
  term pipe-pane 'cat >output'
  press 'half' C-a
  see half
  press C-c
  see '(ghostdbg) halfQuit'
  enter 'print 1'
  await grep -qF '$1 = 1' output
  if grep -q $'\a' output; then fail 'the bell rang'; fi
}

test_plain_prompt_can_be_interrupted_in_a_question() {
  echo 'set completion-query-items 5' >.inputrc
  debug 80 40 --no-tui
  press Tab Tab
  see 'possibilities? (y or n)'
  press C-c
  see Quit
}

test_eight_colours() {
  launch 80 24 TERM=xterm ghostdbg
  await styled '\[34m'
  if styled '38;5;'; then fail 'more than 8 colours'; fi
}

test_no_color_and_ascii() {
  launch 80 24 NO_COLOR=1 LC_ALL=C ghostdbg -ex 'step 2'
  see '####' '> 37'
  await styled '\[7m'
  if styled '\[[34]\d[;m](?<!9m)|[^\x00-\x7f]'; then fail 'colour, or more than ASCII'; fi
}

test_a_dumb_terminal_gets_the_plain_prompt() {
  launch 80 24 TERM=dumb sh -c 'trap : INT; ghostdbg; echo "status $?"; cat'
  see '(ghostdbg)'
  press 'half' C-c
  see Quit
  press 'ste' Tab BSpace C-u step Enter Enter
  see '37      int 6'
  see_no Maze
  press C-d
  see 'status 0'
}

test_the_start_up_script_is_only_the_users_own() {
  mkdir -p .config/ghostdbg
  echo 'print 111' >.config/ghostdbg/init
  echo 'print 222' | tee .ghostdbginit >init
  debug 80 24 --no-tui
  see '$1 = 111'
  see_no 222
}

test_control_characters_are_shown_as_text() {
  printf 'hlt ; \033]2;owned\007\n' >$'a\033[31m.g'
  debug 100 30 $'a\033[31m.g'
  see 'a\x1b[31m.g' '\x1b]2;owned\x07'
  if property_is pane_title owned; then fail 'the title was set'; fi
}

test_it_sleeps_when_idle() {
  debug 80 24
  local status before
  status=/proc/$(term display -p '#{pane_pid}')/status
  await grep -q 'State:.S' "$status"
  before=$(grep ctxt "$status")
  sleep 0.3 # nothing is meant to happen, so there is nothing to wait for
  [[ $(grep ctxt "$status") == "$before" ]]
}

test_looking_for_saves_reads_and_draws_nothing() {
  cp "$SOURCE_DIR/samples/brilliant.g" mine.g
  debug 80 24 mine.g
  enter 'print 12345 * 2'
  see '= 24690'
  local process before
  process=/proc/$(term display -p '#{pane_pid}')
  await grep -q 'State:.S' "$process/status"
  before=$(grep char "$process/io")
  sleep 0.5
  [[ $(grep char "$process/io") == "$before" ]]
}

# Keys that are still queued may swallow a try, so each try first looks for the answer to an earlier one.
answers() {
  shows -F '= 24690' || { press C-c && enter 'print 12345 * 2' && sleep 0.1 && false; }
}

test_random_keys_and_resizes() {
  local keys=(s n f m S N F M C u w g G '<' '>' ',' . - + h / ']' '[' '?' : z R Space Tab BTab Enter Escape Up Down Left Right
    Home End PageUp PageDown DC BSpace C-r C-x C-c C-l C-w C-y M-b é 幽 1 % 'p a' 'i m' help) batch
  VISUAL=true EDITOR=true debug 80 24 --until 5000
  RANDOM=${SEED:-1}
  for ((round = 0; round < ${ROUNDS:-100}; round++)); do
    batch=()
    while ((${#batch[@]} < 30)); do batch+=("${keys[RANDOM % ${#keys[@]}]}"); done
    press "${batch[@]}"
    mouse $((RANDOM % 3 ? 0 : 64 + RANDOM % 2)) $((RANDOM % 90)) $((RANDOM % 40))
    term resize-window -x $((1 + RANDOM % 200)) -y $((1 + RANDOM % 60))
  done
  term resize-window -x 80 -y 24
  await answers
}

run_tests
