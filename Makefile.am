bin_PROGRAMS = ghostdbg
noinst_LIBRARIES = libinterpreters.a libghostdbg.a
ARFLAGS = cr

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir) $(NCURSES_CFLAGS) $(READLINE_CFLAGS) $(JANSSON_CFLAGS) \
  $(CMOCKA_CFLAGS)
language = -std=gnu11 -Wall -Wextra -Wno-missing-field-initializers
if WERROR
language += -Werror -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wcast-qual \
  -Wformat=2 -Wundef -Wvla
endif
AM_CFLAGS = $(language) -g
LDADD = libghostdbg.a $(READLINE_LIBS) $(NCURSES_LIBS) $(JANSSON_LIBS)

ghostdbg_SOURCES = src/cli/main.c
libghostdbg_a_SOURCES = \
  src/analysis/best_so_far.c src/analysis/best_so_far.h src/analysis/calls.c src/analysis/calls.h \
  src/analysis/check.c src/analysis/check.h src/analysis/check_calls.c src/analysis/check_control.c \
  src/analysis/check_data.c src/analysis/check_interrupts.c src/analysis/check_maze.c src/analysis/check_names.c \
  src/analysis/check_numbering.c src/analysis/check_tables.c src/analysis/checker.c src/analysis/checker.h \
  src/analysis/circling.c src/analysis/circling.h src/analysis/clashes.c src/analysis/clashes.h \
  src/analysis/events.c src/analysis/events.h src/analysis/findings.c src/analysis/findings.h src/analysis/flow.c \
  src/analysis/flow.h src/analysis/lift.c src/analysis/lift.h src/analysis/liveness.c src/analysis/liveness.h \
  src/analysis/loops.c src/analysis/loops.h src/analysis/pointers.c src/analysis/pointers.h src/analysis/profile.c \
  src/analysis/profile.h src/analysis/recursion.c src/analysis/recursion.h src/analysis/roles.c \
  src/analysis/roles.h src/analysis/sampling.c src/analysis/sampling.h src/analysis/shadow.c src/analysis/shadow.h \
  src/analysis/solver.c src/analysis/solver.h src/analysis/step_tree.c src/analysis/step_tree.h \
  src/analysis/values.c src/analysis/values.h src/arena/arena.c src/arena/arena.h src/arena/coverage.c \
  src/arena/coverage.h src/arena/curves.c src/arena/curves.h src/arena/dearest.c src/arena/dearest.h \
  src/arena/entrants.c src/arena/entrants.h src/arena/measure.c src/arena/measure.h src/arena/player_failure.c \
  src/arena/player_failure.h src/arena/pool.c src/arena/pool.h src/arena/records.c src/arena/records.h \
  src/arena/repeats.c src/arena/repeats.h src/arena/search.c src/arena/search.h src/arena/short_names.c \
  src/arena/short_names.h src/arena/standings.c src/arena/standings.h src/arena/standings_table.c \
  src/arena/standings_table.h src/arena/sweep.c src/arena/sweep.h src/arena/tournament.c src/arena/tournament.h \
  src/arena/tuning.c src/arena/tuning.h src/asm/assembler.c src/asm/assembler.h src/asm/assembly.h \
  src/asm/asserts.c src/asm/asserts.h src/asm/blocks.c src/asm/blocks.h src/asm/branches.c src/asm/branches.h \
  src/asm/cells.c src/asm/cells.h src/asm/conditions.c src/asm/conditions.h src/asm/defines.c src/asm/defines.h \
  src/asm/definitions.c src/asm/definitions.h src/asm/errors.c src/asm/errors.h src/asm/if_tests.c \
  src/asm/if_tests.h src/asm/includes.c src/asm/includes.h src/asm/instructions.c src/asm/instructions.h \
  src/asm/items.c src/asm/items.h src/asm/layout.c src/asm/layout.h src/asm/lexer.c src/asm/lexer.h \
  src/asm/macros.c src/asm/macros.h src/asm/names.c src/asm/names.h src/asm/operand_parser.h \
  src/asm/operand_value.h src/asm/operands.c src/asm/operands.h src/asm/outline.c src/asm/outline.h \
  src/asm/phrases.c src/asm/phrases.h \
  src/asm/procs.c src/asm/procs.h src/asm/program.c src/asm/program.h src/asm/reader.c src/asm/reader.h \
  src/asm/renaming.c src/asm/renaming.h src/asm/saving_search.c src/asm/saving_search.h src/asm/savings.c \
  src/asm/savings.h src/asm/savings_in_cells.c src/asm/savings_in_jumps.c src/asm/savings_in_repeats.c \
  src/asm/scope.c src/asm/scope.h src/asm/size.c src/asm/size.h src/asm/source_map.c src/asm/source_map.h \
  src/asm/symbols.c src/asm/symbols.h src/asm/too_long.c src/asm/too_long.h src/asm/undefined.c \
  src/asm/undefined.h src/asm/versions.c src/asm/versions.h src/asm/vocabulary.c src/asm/vocabulary.h \
  src/asm/wide_code.c src/asm/wide_code.h src/base/alloc.c src/base/alloc.h src/base/bundle.h \
  src/base/diagnostics.c src/base/diagnostics.h src/base/escapes.c src/base/escapes.h src/base/file.c \
  src/base/file.h src/base/interrupt.c src/base/interrupt.h src/base/json.c src/base/json.h src/base/operators.c \
  src/base/operators.h src/base/pattern.c src/base/pattern.h src/base/random.h src/base/set.h src/base/source.c \
  src/base/source.h src/base/text.c src/base/text.h src/cli/arena.c src/cli/asm.c src/cli/check.c src/cli/cli.h \
  src/cli/dap.c src/cli/debug.c src/cli/findings.c src/cli/findings.h src/cli/games.c src/cli/games.h \
  src/cli/lift.c src/cli/maze.c src/cli/options.c src/cli/options.h src/cli/output.c src/cli/play.c \
  src/cli/scripts.c src/cli/scripts.h src/cli/search.c src/cli/step_report.c src/cli/step_report.h src/cli/test.c \
  src/cli/tune.c src/command/assignments.c src/command/breakpoints.c src/command/breakpoints.h \
  src/command/child_process.c src/command/child_process.h src/command/completion.c src/command/completion.h \
  src/command/control.c src/command/definitions.c src/command/definitions.h src/command/displays.c \
  src/command/edits.c src/command/examine.c src/command/frames.c src/command/handlers.h src/command/help.c \
  src/command/help.h src/command/info.c src/command/info.h src/command/lambdaman.c src/command/listings.c \
  src/command/log.c src/command/log.h src/command/lookups.c src/command/maps.c src/command/marks.c \
  src/command/marks.h src/command/motions.c src/command/names.c src/command/origin.c src/command/pins.c \
  src/command/saved/game.c src/command/saved/migration.c src/command/saved/migration.h \
  src/command/saved/restoring.c src/command/saved/saved_session.c src/command/saved/saved_session.h \
  src/command/saved/saved_stops.c src/command/saved/saved_stops.h src/command/saved/script.c \
  src/command/saved/script.h src/command/settings.c src/command/shell.c src/command/skips.c \
  src/command/stop_list.c src/command/subcommands.c src/command/subcommands.h src/command/table.c \
  src/command/table.h src/command/topics.c src/command/values.c src/command/why.c src/command/windows.c \
  src/console/arguments.c src/console/arguments.h src/console/arrangement.c src/console/arrangement.h \
  src/console/arrivals.c src/console/arrivals.h src/console/blocks.c src/console/blocks.h src/console/command.c \
  src/console/command.h src/console/console.c src/console/console.h src/console/displays.c src/console/displays.h \
  src/console/front_end.h src/console/gdb_hints.c src/console/gdb_hints.h src/console/interpreter.c \
  src/console/interpreter.h src/console/locations.c src/console/locations.h src/console/naming.c \
  src/console/naming.h src/console/notices.c src/console/notices.h src/console/output.c src/console/output.h \
  src/console/references.c src/console/references.h src/console/reloading.c src/console/reloading.h \
  src/console/sums.c src/console/sums.h src/console/waiting_edit.c src/console/waiting_edit.h \
  src/console/why_rows.c src/console/why_rows.h src/console/wording.c src/console/wording.h src/dap/adapter.c \
  src/dap/adapter.h src/dap/breakpoints.c src/dap/breakpoints.h src/dap/client_breakpoint.c \
  src/dap/client_breakpoint.h src/dap/console.c src/dap/console.h src/dap/drafts.c src/dap/drafts.h src/dap/edits.c src/dap/edits.h \
  src/dap/frames.c src/dap/frames.h \
  src/dap/framing.c src/dap/framing.h src/dap/inbox.c src/dap/inbox.h src/dap/launch.c src/dap/launch.h \
  src/dap/memory.c src/dap/memory.h src/dap/motions.c src/dap/motions.h src/dap/requests.c src/dap/requests.h \
  src/dap/scene.c src/dap/scene.h src/dap/sources.c src/dap/sources.h src/dap/variables.c src/dap/variables.h \
  src/debug/aim.c src/debug/aim.h src/debug/arrival.h src/debug/arriving.c src/debug/arriving.h \
  src/debug/audit.c src/debug/audit.h src/debug/bad_runs.c src/debug/bad_runs.h \
  src/debug/changes.c src/debug/changes.h src/debug/collisions.c src/debug/collisions.h src/debug/comparison.c \
  src/debug/comparison.h src/debug/decisions.c src/debug/decisions.h src/debug/displays.c src/debug/displays.h \
  src/debug/files.c src/debug/files.h src/debug/flips.c src/debug/flips.h src/debug/frames.c src/debug/frames.h \
  src/debug/lambdaman.c src/debug/lambdaman.h src/debug/marks.c src/debug/marks.h src/debug/motion.c \
  src/debug/motion.h src/debug/names.c src/debug/names.h src/debug/notice.h src/debug/origin.c src/debug/origin.h \
  src/debug/pins.c src/debug/pins.h src/debug/reload.c src/debug/reload.h src/debug/reopening.c \
  src/debug/reopening.h src/debug/runs.c src/debug/runs.h src/debug/saves.c src/debug/saves.h src/debug/scores.c \
  src/debug/scores.h src/debug/session.c src/debug/session.h src/debug/skips.c src/debug/skips.h src/debug/state.h \
  src/debug/stops.c src/debug/stops.h src/debug/uses.c src/debug/uses.h src/debug/values.c src/debug/values.h \
  src/debug/variables.c src/debug/variables.h src/debug/whatif.c src/debug/whatif.h src/debug/why.c \
  src/debug/why.h src/expr/distance.c src/expr/distance.h src/expr/expr.h src/expr/format.c src/expr/format.h \
  src/expr/kept.c src/expr/kept.h src/expr/names.c src/expr/names.h src/expr/necessary.c src/expr/necessary.h \
  src/expr/nodes.c src/expr/nodes.h src/expr/parse.c src/expr/terms.c src/expr/terms.h src/expr/value.c \
  src/game/game.c src/game/game.h src/game/generate.c src/game/generate.h src/game/maze.c src/game/maze.h \
  src/game/player.c src/game/player.h src/game/snapshot.c src/game/snapshot.h src/game/trace.c src/game/trace.h \
  src/game/turn.c src/game/turn.h src/ghost/cpu.h src/ghost/decode.c src/ghost/isa.c src/ghost/isa.h \
  src/ghost/kinds.h src/ghost/view.c src/ghost/view.h src/lambdaman/cautious.c src/lambdaman/gcc/decode.c \
  src/lambdaman/gcc/fusions.c src/lambdaman/gcc/fusions.h src/lambdaman/gcc/heap.c src/lambdaman/gcc/heap.h \
  src/lambdaman/gcc/joins.c src/lambdaman/gcc/joins.h src/lambdaman/gcc/machine.c src/lambdaman/gcc/machine.h \
  src/lambdaman/gcc/ops.h src/lambdaman/gcc/player.c src/lambdaman/gcc/player.h src/lambdaman/gcc/program.c \
  src/lambdaman/gcc/program.h src/lambdaman/gcc/turnstile.c src/lambdaman/gcc/turnstile.h \
  src/lambdaman/gcc/world.c src/lambdaman/gcc/world.h src/lambdaman/players.c src/lambdaman/players.h \
  src/lambdaman/ranges.c src/lambdaman/ranges.h src/lambdaman/route.c src/lambdaman/route.h src/match/assembling.c \
  src/match/assembling.h src/match/ghosts.c src/match/ghosts.h src/match/lifted_source.c src/match/lifted_source.h \
  src/match/match.c src/match/match.h src/prompt/bindings.c src/prompt/bindings.h src/prompt/editor.c \
  src/prompt/editor.h src/prompt/input.c src/prompt/input.h src/prompt/line_history.c src/prompt/line_history.h \
  src/prompt/plain.c src/prompt/tty.c src/prompt/tty.h src/stops/arming.c src/stops/arming.h \
  src/stops/assert_tests.c src/stops/assert_tests.h src/stops/asserts.c src/stops/asserts.h src/stops/detector.c \
  src/stops/detector.h src/stops/forecast.c src/stops/forecast.h src/stops/guard.c src/stops/guard.h \
  src/stops/hit.h src/stops/location.c src/stops/location.h src/stops/stop.c src/stops/stop.h \
  src/stops/stop_tester.c src/stops/stop_tester.h src/stops/writes.c src/stops/writes.h src/testing/behaviour.c \
  src/testing/behaviour.h src/testing/choices.c src/testing/choices.h src/testing/edits.c src/testing/edits.h \
  src/testing/example.c src/testing/example.h src/testing/mend.c src/testing/mend.h src/testing/observation.c \
  src/testing/observation.h src/testing/ranking.c src/testing/ranking.h src/testing/samples.c \
  src/testing/samples.h src/testing/scorecard.c src/testing/scorecard.h src/testing/suspects.c \
  src/testing/suspects.h src/testing/tally.c src/testing/tally.h \
  src/testing/verdict.c src/testing/verdict.h src/testing/worse_run.c src/testing/worse_run.h \
  src/timeline/change.c src/timeline/change.h src/timeline/effect.c src/timeline/effect.h src/timeline/history.c \
  src/timeline/history.h src/timeline/lines.c src/timeline/lines.h src/timeline/moment.c src/timeline/moment.h \
  src/timeline/passes.c src/timeline/passes.h src/timeline/player_log.c src/timeline/player_log.h \
  src/timeline/player_snapshots.c src/timeline/player_snapshots.h src/timeline/progress.h src/timeline/recording.c \
  src/timeline/recording.h src/timeline/replay.c src/timeline/replay.h src/timeline/timeline.c \
  src/timeline/timeline.h src/timeline/value_trace.c src/timeline/value_trace.h tui/actors.c tui/actors.h \
  tui/animation.c tui/animation.h tui/answer.c tui/answer.h tui/bars.c tui/bars.h tui/canvas.c tui/canvas.h \
  tui/commands.c tui/commands.h tui/keys.c tui/keys.h tui/layout.c tui/layout.h tui/lines.c tui/lines.h \
  tui/links.c tui/links.h tui/pane.c tui/pane.h tui/pane_code.c tui/pane_console.c tui/pane_console.h \
  tui/pane_ghosts.c tui/pane_maze.c tui/pane_maze.h tui/pane_memory.c tui/pane_memory.h tui/pane_registers.c \
  tui/pane_source.c tui/pane_source.h tui/pane_variables.c tui/pane_variables.h tui/pane_why.c tui/projection.h \
  tui/prompt.c tui/prompt.h tui/redraw.c tui/redraw.h tui/scene.c tui/scene.h tui/screen.c tui/screen.h \
  tui/scrollback.c tui/scrollback.h tui/syntax.c tui/syntax.h tui/terminal.c tui/terminal.h tui/timeline.c \
  tui/timeline.h tui/tui.c tui/tui.h

# Debugging information triples the time that these take to compile, so they alone go without. A vector load of what
# was just stored in pieces would stall them.
libinterpreters_a_SOURCES = src/ghost/cpu.c src/lambdaman/gcc/ops.c
libinterpreters_a_CFLAGS = $(language) -fno-tree-vectorize -fno-tree-slp-vectorize
libghostdbg_a_LIBADD = $(libinterpreters_a_OBJECTS)
libghostdbg_a_DEPENDENCIES = $(libinterpreters_a_OBJECTS)

samples = \
  samples/arcade.txt samples/brilliant-fixed.g samples/brilliant.g samples/bugs.txt samples/deadends.txt \
  samples/fickle.ghc samples/flipper.ghc samples/genius.g samples/genius2.g samples/grid.txt \
  samples/hunter.g samples/hunter2.g samples/idiot.g samples/large.txt samples/mc10-uniform.g samples/mc10.g \
  samples/miner.ghc samples/smart.g samples/starter.g samples/stupid.g

nodist_libghostdbg_a_SOURCES = bundle.c
CLEANFILES = bundle.c
bundle.c: $(samples) build-aux/bundle.sh Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) build-aux/bundle.sh $(samples)) >$@.new && mv $@.new $@

nobase_dist_pkgdata_DATA = $(samples)
dist_man_MANS = man/ghostdbg.1 man/ghostdbg-arena.1 man/ghostdbg-test.1 man/ghostdbg-tools.1 \
  man/ghostdbg-formats.5 man/ghostdbg.7 man/ghostdbg-commands.7
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = contrib/bash/ghostdbg
vimsyntaxdir = $(vimdir)/syntax
dist_vimsyntax_DATA = contrib/vim/syntax/ghost.vim
vimdetectdir = $(vimdir)/ftdetect
dist_vimdetect_DATA = contrib/vim/ftdetect/ghost.vim

EXTRA_DIST = README.md CHANGELOG.md bootstrap build-aux/bundle.sh build-aux/need.sh docs samples/tests \
  contrib/emacs contrib/helix contrib/vscode \
  tests/bench tests/clients tests/conformance tests/data tests/fuzz tests/inputs tests/protocol tests/transcripts tests/lib.sh \
  tests/run-one.sh tests/protocol.sh tests/tmux.sh tools $(shell_tests)

check_PROGRAMS = \
  tests/assembler_test tests/check_test tests/cpu_test tests/editor_test tests/explaining_test \
  tests/lambdaman_test tests/manual_test tests/maze_test tests/names_test tests/saving_test tests/session_test \
  tests/size_test tests/structured_test tests/transcript_test tests/travel_test tests/versions_test
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
  tests/support/support.c tests/support/support.h
test_libraries = tests/libsupport.a $(LDADD) $(CMOCKA_LIBS)
tests_assembler_test_LDADD = $(test_libraries)
tests_check_test_LDADD = $(test_libraries)
tests_cpu_test_LDADD = $(test_libraries)
tests_editor_test_LDADD = $(test_libraries)
tests_explaining_test_LDADD = $(test_libraries)
tests_lambdaman_test_LDADD = $(test_libraries)
tests_manual_test_LDADD = $(test_libraries)
tests_maze_test_LDADD = $(test_libraries)
tests_names_test_LDADD = $(test_libraries)
tests_saving_test_LDADD = $(test_libraries)
tests_session_test_LDADD = $(test_libraries)
tests_size_test_LDADD = $(test_libraries)
tests_structured_test_LDADD = $(test_libraries)
tests_transcript_test_LDADD = $(test_libraries)
tests_travel_test_LDADD = $(test_libraries)
tests_versions_test_LDADD = $(test_libraries)

shell_tests = \
  tests/arena_test.sh tests/tune_test.sh \
  tests/conformance_test.sh tests/docs_test.sh tests/editing_test.sh tests/layers_test.sh \
  tests/limits_test.sh tests/panes_test.sh tests/protocol_test.sh tests/samples_test.sh tests/screen_test.sh tests/watched_test.sh
TESTS = $(shell_tests) $(check_PROGRAMS)
LOG_COMPILER = $(SHELL) $(srcdir)/tests/run-one.sh
AM_TESTS_ENVIRONMENT = SOURCE_DIR='$(abs_srcdir)' GHOSTDBG='$(abs_builddir)/ghostdbg'; export SOURCE_DIR GHOSTDBG;
AM_TESTS_FD_REDIRECT = 9>&1

# PEER is the path of another simulator, to measure beside this one. ROWS picks rows by a word of their names.
bench: ghostdbg
	python3 $(srcdir)/tests/bench/bench.py ./ghostdbg --peer='$(PEER)' --rows='$(ROWS)'

.PHONY: bench
