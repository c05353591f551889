# shellcheck shell=bash
# Drives a real terminal. Each test has a tmux server of its own, and waits on what the screen shows.

term() {
  tmux -u -f /dev/null -S "$HOME/socket" "$@"
}

# launch COLUMNS ROWS COMMAND...: runs a command. The pane stays, so a test can see how it ended.
launch() {
  trap 'term kill-server' EXIT
  term new-session -d -x "$1" -y "$2" env TERM=tmux-256color "${@:3}" \; set -g remain-on-exit on \; set -g status off
}

# debug COLUMNS ROWS ARGUMENT...
debug() {
  launch "$1" "$2" ghostdbg "${@:3}"
  see '(ghostdbg)'
}

screen() {
  term capture-pane -p "$@"
}

shows() {
  screen | grep -q "$@"
}

lacks() {
  ! shows "$@"
}

await() {
  eventually "$@" || fail "$* failed on this screen:"$'\n'"$(screen)"
}

see() {
  local text
  for text; do await shows -F -- "$text"; done
}

see_pattern() {
  local pattern
  for pattern; do await shows -E -- "$pattern"; done
}

see_no() {
  await lacks -F -- "$1"
}

styled() {
  screen -e | grep -qP -- "$1"
}

press() {
  term send-keys -- "$@"
}

enter() {
  local line
  for line; do term send-keys -l -- "$line" && press Enter; done
}

# The terminal marks it as a paste if the program has asked for that.
paste_text() {
  term set-buffer -- "$1" \; paste-buffer -p
}

# tmux tells the program of a new size a little after it takes it.
has_columns() {
  [[ $(stty size <"$(term display -p '#{pane_tty}')") == *" $1" ]]
}

single_keys() {
  press Escape
  see '-- single keys --'
}

property_is() {
  [[ $(term display -p "#{$1}") == "$2" ]]
}

# mouse BUTTON COLUMN ROW [TIMES], counting from 0, in the encoding that the program has asked for. All the reports
# arrive together, as those of a tap on a touchpad do, or any over a slow link.
mouse() {
  local report
  if property_is mouse_sgr_flag 1; then
    report=$'\e'"[<$1;$(($2 + 1));$(($3 + 1))M"
    (($1 >= 64)) || report+=${report%M}m
    term send-keys -N "${4:-1}" -l "$report"
  else
    local place=("$(printf %x $((33 + $2)))" "$(printf %x $((33 + $3)))")
    local bytes=(1b 5b 4d "$(printf %x $((32 + $1)))" "${place[@]}")
    (($1 >= 64)) || bytes+=(1b 5b 4d 23 "${place[@]}")
    term send-keys -N "${4:-1}" -H "${bytes[@]}"
  fi
}

# click TEXT: clicks on its first character.
click() {
  local row=0 line before
  see "$1"
  while IFS= read -r line && [[ $line != *"$1"* ]]; do row=$((row + 1)); done < <(screen)
  before=${line%%"$1"*}
  mouse 0 "${#before}" "$row"
}
