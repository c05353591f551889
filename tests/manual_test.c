/* Fails when a table in the code has a row that the manual or an editor's word list lacks. */
#include <string.h>

#include "analysis/check.h"
#include "asm/vocabulary.h"
#include "cli/options.h"
#include "command/table.h"
#include "stops/stop.h"
#include "tests/support/support.h"
#include "tui/keys.h"

#define MAIN_PAGE "man/ghostdbg.1"
#define COMMANDS_PAGE "man/ghostdbg-commands.7"
#define TEST_PAGE "man/ghostdbg-test.1"
#define LANGUAGE_PAGE "man/ghostdbg.7"

/* The tags of a page's lists, without macros or escapes, each word between spaces. */
static char *tags_of(const char *page, const char *section) {
    char *const manual = read_whole(source_path(page));
    char *rest = strstr(manual, section);
    Text tags = {0};
    assert_non_null(rest);
    strsep(&rest, "\n");
    for (const char *line = NULL; (line = strsep(&rest, "\n")) && strncmp(line, ".Sh", 3) != 0;)
        for (const char *cursor = line; strncmp(line, ".It", 3) == 0 && cursor[-(cursor > line)]; cursor++)
            if (cursor[0] == '\\' && cursor[1] == '&')
                cursor++;
            else
                text_append(&tags, *cursor ? cursor : " ", 1);
    free(manual);
    return text_take(&tags);
}

static void assert_tagged(const char *page, const char *section, const char *prefix, const char *name) {
    char *const tags = tags_of(page, section);
    char *const word = xformat(" %s%s ", prefix, name);
    if (!strstr(tags, word))
        fail_msg("%s has no entry '%s' under %s", page, word, section);
    free(word);
    free(tags);
}

static const char *page_of(SubcommandId subcommand) {
    static char path[64];
    snprintf(path, sizeof path, "man/%s.1", subcommands[subcommand].page);
    return path;
}

static void covers_the_command_line(void **state) {
    (void)state;
    for (SubcommandId id = PLAY; id < SUBCOMMAND_COUNT; id++) {
        assert_tagged(MAIN_PAGE, ".Sh SUBCOMMANDS", "Cm ", subcommands[id].name);
        assert_tagged(page_of(id), ".Sh DESCRIPTION", "Cm ", subcommands[id].name);
    }
    for (const OptionInfo *option = option_table; option->help; option++)
        for (SubcommandId id = DEBUG; id < SUBCOMMAND_COUNT; id++)
            if (option->subcommands >> id & 1)
                assert_tagged(page_of(id), ".Sh OPTIONS", option->takes == TAKES_COMMAND ? "Fl " : "Fl -",
                              option->name);
    for (const BuiltinPlayer *player = builtin_players; player->name; player++)
        assert_tagged(MAIN_PAGE, ".Sh PLAYERS", "Cm ", player->name);
    for (int check = 0; check < CHECK_COUNT; check++)
        if (check >= EVENT_COUNT || events[check].reporting != REPORT_NEVER)
            assert_tagged(TEST_PAGE, is_static_check(check) ? ".Sh CHECKS" : ".Sh FINDINGS FROM GAMES", "Cm ",
                          check_name(check));
}

static void covers_the_debugger(void **state) {
    (void)state;
    for (const Command *command = command_table; command->name; command++)
        if (command->run)
            assert_tagged(COMMANDS_PAGE, ".Sh COMMANDS", "Ic ", command->name);
    for (const Command *topic = info_topics; topic->name; topic++)
        assert_tagged(COMMANDS_PAGE, ".Sh INFO TOPICS", "Cm ", topic->name);
    for (const Command *setting = settings; setting->name; setting++)
        if (!(setting->flags & HIDDEN))
            assert_tagged(COMMANDS_PAGE, ".Sh SETTINGS", "Cm ", setting->name);
    for (int event = 0; event < EVENT_COUNT; event++)
        assert_tagged(COMMANDS_PAGE, ".Sh EVENTS", "Cm ", events[event].name);
    for (int term = 0; term < TERM_COUNT; term++)
        assert_tagged(COMMANDS_PAGE, ".Sh EXPRESSIONS", "Va $", terms[term].name);
    char *const page = read_whole(source_path(COMMANDS_PAGE));
    char *const panes = strstr(page, "The panes are");
    *strstr(panes, " .\n") = '\0';
    for (PaneId pane = 0; pane < PANE_COUNT; pane++)
        assert_contains(panes, pane_name(pane, 0));
    free(page);
    for (const Key *key = keys; key->name; key++)
        assert_tagged(MAIN_PAGE, ".Sh KEYS", "Ic ", key->name);
}

static void covers_the_cpu(void **state) {
    (void)state;
    for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
        assert_tagged(LANGUAGE_PAGE, ".Sh INSTRUCTIONS", "Ic ", opcodes[opcode].name);
    for (int keyword = 0; keyword < NO_KEYWORD; keyword++)
        assert_tagged(LANGUAGE_PAGE, keyword == KEY_JMP ? ".Sh INSTRUCTIONS" : ".Sh STATEMENTS", "Ic ",
                      keywords[keyword].name);
    for (int number = 0; number < INTERRUPT_COUNT; number++)
        assert_tagged(LANGUAGE_PAGE, ".Sh INSTRUCTIONS", "Ic int ",
                      (const char[]){(char)('0' + number), '\0'});
}

static void assert_has_word(const char *text, const char *word) {
    const size_t length = strlen(word);
    for (const char *place = text + 1; (place = strcasestr(place, word)); place++)
        if (strchr(" |('", place[-1]) && place[length] && strchr(" |)'\\\n", place[length]))
            return;
    fail_msg("'%s' is missing", word);
}

static void editors_know_the_language(void **state) {
    (void)state;
    static const char *const paths[] = {"contrib/vim/syntax/ghost.vim", "contrib/vscode/grammar.json"};
    for (size_t i = 0; i < COUNT(paths); i++) {
        char *const text = read_whole(source_path(paths[i]));
        for (int opcode = 0; opcode < OPCODE_COUNT; opcode++)
            assert_has_word(text, opcodes[opcode].name);
        for (int keyword = 0; keyword < NO_KEYWORD; keyword++)
            assert_has_word(text, keywords[keyword].name);
        for (const BuiltinConstant *constant = builtin_constants; constant->name; constant++)
            assert_has_word(text, constant->name);
        for (int number = 0; number < INTERRUPT_COUNT; number++)
            if (interrupt_words[number])
                assert_has_word(text, interrupt_words[number]);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(covers_the_command_line),
        cmocka_unit_test(covers_the_debugger),
        cmocka_unit_test(covers_the_cpu),
        cmocka_unit_test(editors_know_the_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
