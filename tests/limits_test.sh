#!/usr/bin/env bash
# Hard knocks. Each runs under a cap on time and, unless a sanitizer needs the address space, on memory.
. "$SOURCE_DIR/tests/lib.sh"

capped() (
  [[ -n ${SANITIZED:-} ]] || ulimit -v "${KILOBYTES:-1000000}"
  exec timeout 120 ghostdbg "$@"
)

full() {
  "$@" >/dev/full
}

no_room() (
  ulimit -f 0 && exec ghostdbg "$@"
)

each_reader() {
  expect 2 "$2" capped asm "$1"
  expect 2 "$2" capped check "$1"
  expect 2 "$2" capped play -m "$1" miner
  expect 2 "$2" capped play -l "$1" miner
}

test_long_asserts_and_nested_applies() {
  local sum
  sum=$(printf '(a + b + a + b + a + b) + %.0s' {1..60})
  for _ in {1..400}; do echo "assert $sum 1"; done >long.g
  expect 2 'at most 10000 words and signs in all' capped --batch -ex continue long.g
  { head -n 10 long.g && echo hlt; } >fewer.g
  expect 0 'The game is over' capped --batch --until 2000 -ex continue fewer.g
  { echo top: && for n in {1..250}; do echo "assert [a] + $n >= \$tick / 1000000"; done && printf 'inc a\njlt top, a, 50\nmov a, 0\nhlt\n'; } >loop.g
  expect 0 'The game is over' capped --batch -ex continue loop.g
  expect 1 'at most 65536 times' capped --batch -ex "$(printf 'ghost apply all -q -s %.0s' {1..2900})print 1" miner
}

test_an_endless_file() {
  each_reader /dev/zero 'too big'
  expect 2 'too big' capped --batch -x /dev/zero
  expect 2 'a line may have at most' capped arena --report /dev/zero
  expect 2 'at most 65536 bytes' capped </dev/zero
}

test_a_folder() {
  each_reader . 'Is a directory'
  expect 2 'Is a directory' capped --batch -x .
}

test_a_binary() {
  head -c 100000 "$GHOSTDBG" >binary
  each_reader binary 'binary:'
  expect 1 'binary' capped --batch -x binary
}

test_a_huge_random_maze() {
  expect 2 'from 5 to 256' capped maze 100000x100000
  expect 2 'from 5 to 256' capped play -m random:257x9:1 miner
  expect 0 'stopped at tick 50000' capped play -m random:256x256:1:256 --until 50000 miner
}

test_a_script_that_sources_itself() {
  echo 'source self' >self
  expect 1 'self:1: error: Scripts may be nested at most 16 deep' capped --batch -x self
}

test_a_deep_expression() {
  expect 1 'at most 200 levels' capped --batch -ex "print $(printf '(%.0s' {1..30000})"
  expect 1 'at most 200 levels' capped --batch -ex "print a$(printf '+a%.0s' {1..30000})"
  expect 1 'at most 200 levels' capped --batch -ex "print $(printf 'a?a:%.0s' {1..10000})a"
}

test_programs_that_print_on_every_instruction() {
  printf 'int 8\n%.0s' {1..256} >loud.g
  printf 'top: LDC 1 DBUG LDC 1 TSEL top top\n' >step.gcc
  printf 'LDC 0 LDF top CONS RTN\n' | cat - step.gcc >loud.gcc
  [[ $(KILOBYTES=100000 capped play --trace --until 20000 -l none loud.g | wc -l) -gt 500000 ]]
  [[ $(KILOBYTES=100000 capped --batch --until 20000 -l none -ex continue loud.g 2>/dev/null | wc -l) -gt 500000 ]]
  [[ $(KILOBYTES=100000 capped play --trace --until 130 -l loud.gcc miner | grep -c 'trace lambdaman') == 768000 ]]
}

test_a_lambdaman_that_leaks_or_recurses() {
  [[ -z ${SANITIZED:-} ]] || skip
  printf 'LDC 0 LDF step CONS RTN\nstep: LDC 200000 ST 0 1 LD 0 0\n%s\n%s\n' \
    'more: LDC 0 CONS LDC 0 CONS LD 0 1 LDC 1 SUB ST 0 1 LD 0 1 TSEL more done' 'done: LDC 2 CONS RTN' >leak.gcc
  printf 'top: LDF top AP 0\n' >recurse.gcc
  for program in leak.gcc recurse.gcc; do
    KILOBYTES=400000 expect 2 'needs more memory' capped play -m "$SOURCE_DIR/tests/bench/workloads/sealed-small-4.txt" -l $program miner
  done
  KILOBYTES=400000 expect 2 'needs more memory' capped --batch -l recurse.gcc -ex continue
}

# Twice the contest's 10 million cells, in a list that main keeps.
test_a_lambdaman_may_use_more_than_the_contest_allowed() {
  [[ -z ${SANITIZED:-} ]] || skip
  printf 'LDC 2000000 ST 0 1 LDC 0\nmore: %s\nLD 0 1 LDC 1 SUB ST 0 1 LD 0 1 TSEL more done\n%s\n' \
    "$(printf 'LDC 0 CONS %.0s' {1..10})" 'done: LDF step CONS RTN step: LD 0 0 LDC 1 CONS RTN' >large.gcc
  [[ $(ghostdbg play --until 1000 -l large.gcc miner 2>&1) == 'The game stopped at tick 1000'* ]]
}

test_a_runaway_lambdaman_fills_one_heap_and_ends_the_tournament() {
  [[ -z ${SANITIZED:-} ]] || skip
  printf 'LDF 0\nAP 0\n' >recurse.gcc
  for command in 'play miner' 'arena -j4 miner genius' 'hunt -j4 --stop break miner' 'diff -j4 miner genius'; do
    # shellcheck disable=SC2086 # the words are arguments
    expect 2 '25 million cells' env time -o peak -f %M timeout 60 ghostdbg $command -l recurse.gcc
    (($(tail -n 1 peak) < 1000000000 / 1024)) || fail "$command took $(cat peak) kB"
  done
}

# Only a build without optimisation leaves the interpreters' tail calls as calls, and so needs much stack.
test_threads_do_not_depend_on_the_usual_stack() {
  ulimit -s 128
  expect 0 '4 games each' ghostdbg arena --games 4 -l "$SOURCE_DIR/tests/bench/workloads/bfs.gcc" spin.g
}

test_a_full_disk_is_an_error() {
  for command in 'asm miner' 'play miner' 'play --trace miner' 'check brilliant' 'maze 9x9' 'arena --json --games 3 miner' '--batch -ex step'; do
    # shellcheck disable=SC2086 # the words are arguments
    expect 2 'cannot write' full capped $command
  done
}

test_a_closed_pipe_is_an_error() {
  trap '' PIPE
  capped play --trace -l none -m random:255x255:1 miner 2>errors | true
  [[ ${PIPESTATUS[0]} == 2 ]] && grep -q 'cannot write' errors
}

test_a_failed_write_leaves_the_old_file() {
  echo hlt >out.ghc
  ghostdbg --batch -ex 'save session kept' >/dev/null
  cp kept before
  expect 2 'cannot write out.ghc' no_room asm brilliant -o out.ghc
  expect 2 'error' ghostdbg asm ring.txt -o out.ghc
  expect 1 'cannot write kept' no_room --batch -ex step -ex 'save session kept'
  [[ $(cat out.ghc) == hlt && -z $(find . -name '*.tmp') ]] && cmp kept before
}

test_asm_writes_through_descriptors_and_links() {
  ghostdbg asm miner >plain
  echo first >log
  # shellcheck disable=SC2129 # each has a descriptor of its own
  ghostdbg asm miner -o /dev/stdout >>log
  ghostdbg asm miner -o /dev/stderr 2>>log
  ghostdbg asm miner -o /dev/fd/5 5>>log
  echo first | cat - plain plain plain | cmp - log
  mkdir folder
  ln -s ../second folder/first
  ln -s folder/target second
  ghostdbg asm miner -o folder/first
  [[ -L folder/first && -L second ]]
  cmp folder/target plain
  ln -s loop loop
  expect 2 'cannot write loop' ghostdbg asm miner -o loop
  ln -s folder/session link
  ghostdbg --batch -m ring.txt count.g -ex step -ex 'save session link' >/dev/null
  [[ -L link ]]
  expect 0 'count.g:8' ghostdbg --batch -x folder/session
}

test_a_replaced_file_keeps_its_permissions() {
  umask 022
  ghostdbg asm count.g -o private
  chmod 600 private
  ghostdbg asm miner -o private
  ghostdbg asm miner | cmp - private
  [[ $(find private -perm 600) == private ]]
}

test_asm_replaces_only_its_own_kind() {
  local text
  ghostdbg asm count.g -o count.ghc
  cp count.g before
  expect 2 'count.g is not something that asm wrote' ghostdbg asm -o count.g count.ghc
  cmp count.g before
  for text in 'hlt ; mine' 'HLT' 'mov a, 1' 'hlt\n' 'notes' 'hlt ;   0  line 1    hlt ; mine'; do
    printf '%b\n' "$text" >out
    expect 2 '--force' ghostdbg asm miner -o out
  done
  ghostdbg asm --force --listing brilliant -o out
  ghostdbg asm miner -o out
  ghostdbg asm count.g -o out
  : >empty
  ghostdbg asm count.g -o empty
  cmp out count.ghc
  cmp empty count.ghc
}

test_odd_paths_and_pipes() {
  local name=$'a b\'c"d $x 幽霊\n\xff' expected
  mkdir -- "$name"
  cp ring.txt count.g "$SOURCE_DIR/tests/bench/workloads/still.gcc" "$name"
  expected=$(ghostdbg play -m ring.txt -l still count.g)
  expect 0 "$expected" ghostdbg play -m "$name/ring.txt" -l "$name/still.gcc" "$name/count.g"
  expect 0 "$expected" ghostdbg play -m <(cat ring.txt) -l <(cat "$name/still.gcc") <(cat count.g)
  expect 0 '\u5E7D\u970A\n' ghostdbg play --json "$name/count.g"
  ghostdbg --batch -m "$name/ring.txt" "$name/count.g" -ex 'step 9' -ex 'save session saved' >/dev/null
  expect 0 'Moment 260:0:1' ghostdbg --batch -x saved -ex 'info moment'
  expect 1 'is a pipe' ghostdbg --batch <(cat count.g) -ex reload -ex 'save session other'
}

test_scripts_as_people_save_them() {
  local script
  for script in '\xef\xbb\xbfstep\r\nprint pc + 6\r\n' 'step\rprint pc + 6' '\n\t step  \n# note\nPRINT\xc2\xa0pc + 6\n\n'; do
    printf '%b' "$script" >script
    expect 0 '= 7' ghostdbg --batch -x script
    expect 0 '= 7' ghostdbg <script
  done
  printf '\xff\xfes\0\n\0' >script
  expect 2 'UTF-16' ghostdbg --batch -x script
}

run_tests
