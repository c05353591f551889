#!/usr/bin/env bash
. "$SOURCE_DIR/tests/lib.sh"

copy_tree() {
  rm -rf tree
  mkdir tree
  cp -r "$SOURCE_DIR"/{src,tui,docs} tree
  chmod -R u+w tree
}

# breaks TEXT FILE LINE: a copy of the tree with that line added to that file must fail with that text.
breaks() {
  copy_tree
  mkdir -p "$(dirname "tree/$2")"
  echo "$3" >>"tree/$2"
  expect 1 "$1" "$SOURCE_DIR/tools/layers.sh" tree
}

test_includes_point_the_way_the_layers_do() {
  "$SOURCE_DIR/tools/layers.sh" "$SOURCE_DIR"
  [[ $(cd "$SOURCE_DIR" && grep -rl 'curses\.h' src tui --include='*.[ch]' | sort | xargs) == 'tui/canvas.c tui/terminal.c' ]]
}

test_a_planted_breach_is_seen() {
  breaks 'not above it' src/base/text.c '#include "game/game.h"'
  breaks 'not above it' src/base/text.c '# include <game/game.h>'
  breaks 'not above it' src/game/game.c '#include "../../tui/canvas.h"'
  breaks 'is private' src/game/game.c '#include "ghost/kinds.h"'
  breaks 'is behind' tui/screen.c '#include "timeline/replay.h"'
  breaks 'does not know' src/_fresh/bundle.c ''
  breaks 'does not know' src/fresh/a.c ''
  breaks 'does not know' src/base/inner/a.h ''
  breaks 'does not know' elsewhere/a.c ''
  copy_tree
  mv tree/src/arena tree/src/renamed
  expect 1 'src/arena is in the table, but does not exist' "$SOURCE_DIR/tools/layers.sh" tree
}

# Pairs of object files, of which the first uses something that the second defines.
calls() (
  local objects
  # Only those whose sources still exist, for an old build's may be lying about. The interpreters have a prefix.
  mapfile -t objects < <(cd "$SOURCE_DIR" && find src tui -name '*.c' | sed -E 's,/(cpu|ops)\.c$,/libinterpreters_a-\1.c,; s/c$/o/')
  cd "${GHOSTDBG%/*}" && nm -A "${objects[@]}" | awk '
    { sub(/:.*/, "", $1) }
    $(NF - 1) == "U" { users[$NF] = users[$NF] " " $1 }
    $(NF - 1) ~ /^[TDRB]$/ { owner[$NF] = $1 }
    END { for (name in users) for (i = split(users[name], list); i && name in owner; i--) print list[i], owner[name] }'
)

test_no_files_call_one_another_in_a_circle() {
  calls >pairs
  (($(wc -l <pairs) > 500))
  tsort pairs >/dev/null
}

run_tests
