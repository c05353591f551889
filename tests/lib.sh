# shellcheck shell=bash
# The harness of the shell tests. Each function named test_* runs in a folder of its own, and fails at its
# first failing command.
export LC_ALL=C.UTF-8
PATH=$(dirname "$GHOSTDBG"):$PATH

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}

# expect STATUS TEXT COMMAND...: the command must exit so, and print that text on either stream.
expect() {
  local wanted=$1 text=$2 status=0 output
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$text"* ]] ||
    fail "$*: wanted status $wanted and '$text', but got $status and: ${output:0:2000}"
}

# eventually COMMAND...: waits, for PATIENCE seconds at most, until the command succeeds.
eventually() {
  local deadline=$((SECONDS + ${PATIENCE:-30}))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.02
  done
}

skip() {
  exit 77
}

run_tests() {
  local passed=0 failed=0 skipped=0 name folder
  for name in $(compgen -A function "test_${ONLY:-}"); do
    folder=$(mktemp -d)
    cp -r "$SOURCE_DIR/tests/data/." "$folder"
    chmod -R u+w "$folder"
    (
      set -eE
      trap 'echo "line $LINENO: $BASH_COMMAND" >&2' ERR
      cd "$folder"
      unset INPUTRC NO_COLOR EDITOR
      export HOME=$folder XDG_STATE_HOME='' XDG_CONFIG_HOME='' VISUAL=false # no test may start a real editor
      "$name"
    )
    case $? in
      0) passed=$((passed + 1)) ;;
      77) skipped=$((skipped + 1)) ;;
      *) failed=$((failed + 1)) && echo "FAILED $name" ;;
    esac
    rm -rf "$folder"
  done
  echo "$(basename "$0" _test.sh): $passed passed, $failed failed, $skipped skipped"
  ((failed == 0))
}
