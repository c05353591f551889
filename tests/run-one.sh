#!/bin/sh
# Runs one test program for automake, and repeats its closing counts on descriptor 9, which make shows.
export VISUAL=false # no test may start a real editor
output=$("$@" 2>&1 9>&-)
status=$?
printf '%s\n' "$output"
printf '%s\n' "$output" | grep -E '^\[(=+\] [0-9]+ test|  (PASSED|FAILED|SKIPPED) +\])|[0-9]+ passed, [0-9]+ failed' >&9
exit $status
