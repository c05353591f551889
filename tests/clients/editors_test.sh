#!/usr/bin/env bash
# The set-ups of contrib, in the editors themselves.
source "$SOURCE_DIR/tests/lib.sh"
source "$SOURCE_DIR/tests/tmux.sh"

test_helix_stops_steps_and_shows_variables() {
  mkdir -p .config/helix
  cp "$SOURCE_DIR/contrib/helix/languages.toml" .config/helix
  cp "$SOURCE_DIR/samples/brilliant.g" .
  launch 120 40 XDG_CONFIG_HOME="$PWD/.config" hx brilliant.g:169
  see lwalling1:
  press Space G b Escape
  see ◯
  enter ':debug-start ghost brilliant.g'
  see '▶ 170'
  press Space G i
  see '▶ 171'
  press v
  see '%good_dir_num = 1'
}

test_emacs_stops_and_steps() {
  cp "$SOURCE_DIR"/{samples/brilliant.g,contrib/emacs/ghost-mode.el,tests/clients/emacs.el} .
  local emacs=(emacs --batch -f package-initialize -L .)
  "${emacs[@]}" --eval '(setq byte-compile-error-on-warn t)' -f batch-byte-compile ghost-mode.el emacs.el
  "${emacs[@]}" -l emacs.el brilliant.g -f ghost-test >stops
  printf 'ghost-mode stopped at %d\n' 170 171 | diff - stops
}

run_tests
