#!/usr/bin/env bash
# A client of `ghostdbg dap`. Every message is also added to the file $PROTOCOL_LOG, if that is set.

connect() {
  mkfifo to from
  ghostdbg dap <to >from 2>errors &
  adapter=$!
  exec 3>to 4<from
  rm to from
  sequence=0
}

frame() {
  printf 'Content-Length: %d\r\n\r\n%s' "$(printf %s "$1" | wc -c)" "$1"
}

# ask COMMAND [ARGUMENTS]
ask() {
  frame "{\"seq\":$((sequence++)),\"type\":\"request\",\"command\":\"$1\",\"arguments\":${2:-null}}" >&3
}

# hear [SECONDS]: reads the next message into $heard, without its numbers and the test's folder.
hear() {
  local length body
  read -r -t "${1:-${PATIENCE:-30}}" -u 4 _ length || return
  read -r -u 4 _
  read -r -N "${length%$'\r'}" -u 4 body
  printf '%s\n' "$body" >>"${PROTOCOL_LOG:-/dev/null}"
  heard=$(sed -E 's/^\{"type":"(event|response)",("request_seq":[0-9]+,)?"[a-z]+":"([A-Za-z]*)",/\1 \3 /
    s/^([^ ]+ [^ ]*) "success":true,/\1 /; s/"seq":[0-9]+[,}]//; s/ "body":(.*)\}$/ \1/; s/ $//' <<<"${body//"$(pwd -P)"\//}")
}

# transcribe [SECONDS]: prints the next message. `initialized` is left out, since a slow client gets it sooner.
transcribe() {
  hear "${1:-}" && { [[ $heard != 'event initialized' ]] || hear "${1:-}"; } && echo "< $heard"
}

# await TEXT: passes over messages until one has that text.
await() {
  while hear; do [[ $heard != *"$1"* ]] || return 0; done
  fail "'$1' did not come"
}

# Closes the input, and prints whatever else comes.
hang_up() {
  exec 3>&-
  while transcribe "${PATIENCE:-30}"; do :; done
  wait "$adapter" || fail "the adapter exited with $?: $(<errors)"
  adapter=
}

# answers COMMAND ARGUMENTS TEXT: the response has that text.
answers() {
  ask "$1" "$2"
  await "response $1"
  [[ $heard == *"$3"* ]] || fail "$1 $2 gave: $heard"
}
