#!/usr/bin/env bash
# What the panes show, and how they are arranged.
# shellcheck disable=SC2016 # a $ in single quotes is the debugger's
. "$SOURCE_DIR/tests/lib.sh"
. "$SOURCE_DIR/tests/tmux.sh"

# The rows of the maze's pane, with every square but walls as a space.
walls() {
  screen | sed -n "3,$((2 + $2))p" | sed -E "s/^(.{$1}).*/\1/; s/█/#/g; s/[^#]/ /g"
}

test_the_default_maze_is_whole_at_80_by_24() {
  debug 80 24
  see 'Maze 19x17' '01 23' ' λ·' '▶0↓ 7,7' 'λ→ 10,11' Registers Variables Memory
  see_no cropped
  diff <(walls 19 17) <(tr -c '#\n' ' ' <"$SOURCE_DIR/samples/arcade.txt")
  term resize-window -x 120 -y 35
  see '0↓1↓  2↓3↓'
}

test_a_cropped_maze_points_to_those_outside() {
  debug 80 24 -m random:61x61:1:14 -l still
  enter 'place ghost 2 1,1' 'place ghost 12 3,1' 'place lambdaman 59,1' 'pin far 1, 200' 'ghost 2'
  see 'Maze 61x61 cropped' 'λ►' 'F▼' 'F far 1,200'
  see_pattern '^██2↓..12'
  single_keys
  press -
  see_pattern '^█2.c'
  press - - -
  see 'zoom 1:8' λ
  press '='
  see 'cropped'
}

test_older_passes_are_dim_and_the_jump_is_marked() {
  debug 160 50 -ex 'goto 6110:0:714'
  see '↳164' '↳ from 164'
  see_pattern ' 173 .*\(a = 6, b = 2\)'
  see_pattern ' 161 .* b = 0, a = 5'
  await styled '38;5;244m\(a = 6'
  enter step
  see_no '↳'
}

test_variables_come_before_rows_of_zeros() {
  debug 160 50
  see '%follow_return' 'the rest is 0'
  enter 'break lwalling1' continue
  see 'Breakpoint 1, ghost 1'
  see_no 'was 0'
  enter step
  see 'was 1'
  enter reload
  see Reloaded
  see_no 'was 0'
  enter delete 'watch %clock ghost 0 if %clock == 9' continue
  see_pattern '%clock +9 was 8'
  see_no 'was 0'
}

test_the_title_keeps_the_reason() {
  debug 60 20 -m ring.txt -l still count.g
  enter 'tcatch death if $lives == 0' continue
  see 'Temporary catchpoint 1 (death), game over: no lives'
}

test_whatif_is_an_overlay_that_follows() {
  debug 80 24 -m ring.txt -l still count.g
  single_keys
  press W
  see 'whatif ↑ up → right ↓ down ← left . no request' '← ← ← ← ←'
  await styled '48;5;125m←'
  sed -i 's/mov a, 3/mov a, 1/' count.g
  press R
  see '→ → → → →'
  press :
  enter 'step 6' 'set var a = 0'
  see '↑ ↑ ↑ ↑ ↑'
  enter whatif
  see_no 'no request'
}

test_keys_go_to_choices_and_collisions() {
  debug 100 30 -m ring.txt -l still count.g
  enter 'goto 1000' 'ghost 1'
  single_keys
  press ,
  see 'Ghost 0 caught Lambda-Man at 1,1' '██0λ' 'Registers  ghost 0'
  press j
  see 'tick 910' 'will go left; went'
  press w
  see 'Ghost 0, tick 910, at' 'will go left.'
  press J
  see 'Ghost 0, tick 390'
}

test_panes_are_arranged_as_in_gdb() {
  debug 100 30
  enter 'layout split'
  see 'Instructions (' 'main: int index'
  see_no Maze
  click 'mov a, %me'
  see 'Breakpoint 1 at 5'
  enter 'layout all' 'tui close memory' 'winheight src 5' 'winheight cmd +3' 'info win'
  see 'src         5' 'memory  closed' 'cmd         8'
  enter 'layout src' 'focus src'
  see 'Focus set to src window.' 'focus cmd takes them back'
  press PageDown PageDown
  see 'aim:'
  enter 'focus cmd'
  press Up
  see '(ghostdbg) focus cmd'
  press C-u
  enter 'layout all' 'focus maze'
  single_keys
  press X
  see_no Maze
  see 'Ghosts (4)'
}

test_the_screen_can_be_put_away_and_brought_back() {
  debug 80 24 -ex 'print 6 * 7' -ex 'tui disable'
  see '$1 = 42'
  property_is alternate_on 0
  press 22 C-a 'print '
  see '(ghostdbg) print 22'
  paste_text $'1\n'
  press C-e Enter
  see '$2 = 1' 'Undefined command'
  enter 'tui enable'
  see Maze
  press Up Up Up
  see_pattern '^.ghostdbg. print 1$'
  press C-x a
  await property_is alternate_on 0
  term resize-window -x 130 -y 40
  await has_columns 130
  enter 'layout all'
  see '0↓1↓  2↓3↓'
  term resize-window -x 80 -y 24
  see '01 23'
}

test_coming_to_the_screen_repeats_nothing() {
  printf 'break store\ncommands\ntui enable\nend\n' >script
  debug 80 24 --no-tui -m ring.txt count.g -x script
  enter continue
  see Maze
  enter 'info breakpoints'
  see 'already hit 1 time'
}

test_the_shell_works_on_the_screen() {
  debug 80 24
  enter 'shell echo "$((6 * 7)) apples"; echo "$((6 * 8)) pears" >&2'
  see '42 apples' '48 pears' Maze
  enter 'pipe whatif | wc -l'
  see_pattern '^17$'
  enter '!read -r word; echo "got $word"'
  await property_is alternate_on 0
  enter plums
  see 'got plums' Maze
  enter 'while 1' 'shell sleep 0.1' end
  await property_is alternate_on 0
  press C-c
  see Interrupted. Maze
}

test_a_frame_can_be_selected_and_a_loop_interrupted() {
  debug 100 30 -ex 'until lwalling1'
  enter up
  see '▷133' '#1  main'
  enter 'while 1' 'if 1'
  see_pattern '^ >$'
  enter end end
  see 'Running: tick'
  press C-c
  see Interrupted.
  enter 'set pagination off' 'help all'
  see 'More: help COMMAND'
  see_no '--More--'
}

test_play_waits_for_an_arrow_and_pauses_at_a_death() {
  debug 80 24 -m ring.txt -l keys count.g
  enter 'print 1' 'animate 50'
  see Paused
  sleep 0.3 # nothing is meant to happen
  see 'tick 130 '
  press Right
  see 'caught Lambda-Man' Paused 'lives 2'
  press Up Up
  enter 'print $lives'
  see '$2 = 2'
}

test_late_arrows_stay_out_of_the_prompt() {
  debug 80 24 -m ring.txt -l keys count.g
  enter 'break start if $runs == 3'
  press 'animate 50' Enter Space
  until shows 'Breakpoint 1, ghost'; do press Up; done
  press Up Up
  enter 'print 5'
  see '(ghostdbg) print 5' '$1 = 5'
}

test_quit_may_be_typed_into_the_pager() {
  launch 80 24 sh -c 'ghostdbg; echo "status $?"; cat'
  see '(ghostdbg)'
  enter 'help all'
  see '--More--'
  press q
  see_no '--More--'
  enter 'until 36' 'help all'
  see '--More--'
  press q
  see_no '--More--'
  enter 'uit 3'
  see 'status 3'
}

test_why_leaves_the_maze_and_the_line_in_view() {
  debug 80 24 hunter2 -ex 'goto 5590:0:0' -ex 'break 199' -ex 'continue 2'
  see_pattern '│cost +127' '│best_cost +68' 'call price +cost = 127'
  enter why
  see '▶199' '█●█···█·    █···█●█' 'right  127  lost on line 199: cost 127 > best_cost 68'
  see_no 'Registers'
  enter 'why right'
  see '▶199' '+24  a * crowd_weight'
  click '+16  step_weight'
  see '218 137   add cost, step_weight' '+24  a * crowd_weight'
  single_keys
  press BSpace
  see '▶199'
  press r Enter
  see '250 170   add cost, distance'
}

test_the_why_pane_follows_the_ghost_and_leads_to_moments() {
  debug 160 50 hunter2 -ex 'goto 5590:0:0'
  see '─ Why ─' 'will go up.' 'cost 127 > best_cost 68'
  click 'lost on line 199'
  see '▶199' '127 > 68? taken'
  single_keys
  press BSpace
  see '▶ 77'
  press r Enter
  see '▶206'
  press J J
  see_no 'cost 127 > best_cost 68'
  see 'asked for on line 206' 'Ghost 0, tick 5070,'
}

test_rows_of_other_answers_lead_somewhere() {
  debug 80 24 brilliant -ex 'goto 6110:0:714'
  enter 'origin b'
  click 'b = 0 comes from'
  see '▶216'
  enter backtrace
  click 'main at brilliant.g:133'
  see '▷133'
  enter 'info warnings'
  single_keys
  press r r Enter
  see '164!'
  press :
  enter 'list 40'
  see ' 40 ' ' 41 '
  see_no '164!'
}

test_the_why_pane_forgets_a_change_that_is_dropped() {
  printf 'var n\nmov a, n\nint 0\nhlt\n' >n.g
  debug 160 50 n.g
  see 'up     a wall,'
  enter 'set var n = 1'
  see 'right  asked for'
  see_no 'up     a wall,'
  enter start
  see 'up     a wall,'
}

test_printed_rows_of_why_lead_to_their_moments_and_follow_junctions() {
  debug 80 24 hunter2 -ex 'goto 5590:0:1'
  enter 'why right'
  click 'start_weight  '
  see '▶188'
  single_keys
  press w
  see 'cost 127 > best_cost 68'
  press J J
  see 'Ghost 0, tick 5070, at' 'asked for on line 206'
}

test_a_note_has_all_that_its_line_left_and_no_more() {
  printf 'var state, t, u\nmacro scratch\nmov c, 7\ninc c\nendm\nmacro both\ninc state\nmov t, 3\nendm\n' >left.g
  printf 'scratch\nboth\ncall p\ncall q\nadd t, u\nadd t, d\nhlt\nproc p\nmov u, 4\nret\nendp\nproc q\nmov d, 5\nret\nendp\n' >>left.g
  debug 160 50 left.g -ex 'until 16'
  see_pattern 'scratch +c = 8'
  see_pattern 'both +t = 3, state = 1'
  see_pattern 'call q +d = 5 '
}

test_a_hidden_pane_gets_no_focus() {
  debug 80 24 hunter2
  enter 'focus next'
  see 'Focus set to maze window.'
  enter 'focus why'
  see '─ Why ─' 'asked for on line'
}

test_values_are_in_the_authors_words() {
  printf 'var n, list[40]\nmacro twice cell\nadd cell, cell\ninc cell\nendm\nint index\nint state\nmov n, 5\ntwice n\nsub n, 36\nmov list[30], b\nhlt\n' >words.g
  debug 120 30 words.g -ex 'step 6'
  see_pattern 'twice n +n = 11'
  see_pattern 'list\[30\] +0'
  see_pattern 'n +231 \(-25\)'
  see '0 -> 2 down'
  see_no ' [36]'
  click '…'
  see ' [36]'
  printf 'INT 3\nINT 5\nMOV [7],a ; mine\nMOV a,[7]\nINT 0\nHLT\n' >bare.ghc
  enter 'game ghost "bare.ghc"' 'name [7] column'
  see 'mov column, a ; mine'
}

run_tests
