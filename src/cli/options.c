#include "cli/options.h"

#include <getopt.h>
#include <inttypes.h>
#include <string.h>

#include "game/generate.h"

enum {
    MANY_GAMES = 1 << TEST | 1 << ARENA | 1 << TUNE | 1 << HUNT | 1 << DIFF,
    ANY_GAME = 1 << DEBUG | 1 << PLAY | MANY_GAMES,
    ANY_GHOSTS = ANY_GAME | 1 << ASM | 1 << LIFT | 1 << CHECK,
    EVERYWHERE = (1 << SUBCOMMAND_COUNT) - 1,
    FIRST_ROW = 256, /* getopt's code for a long option is this plus its row */
};

#define FLAG(field) TAKES_NOTHING, offsetof(Options, field), 0, 0
#define NUMBER(field, lowest, highest) TAKES_NUMBER, offsetof(Options, field), lowest, highest
#define TEXT(takes, field) takes, offsetof(Options, field), 0, 0

const OptionInfo option_table[] = {
    {"maze", 'm', "M", ANY_GAME, TEXT(TAKES_WORDS, mazes), "a file, a bundled name, or random:WxH:SEED"},
    {"lambdaman", 'l', "L", ANY_GAME, TEXT(TAKES_WORDS, lambdamen), "a .gcc file, or a built-in player"},
    {"seed", 0, "N", ANY_GAME | 1 << MAZE, NUMBER(seed, 0, INT64_MAX / 2), "seeds all that is random (0)"},
    {"until", 0, "T", ANY_GAME, NUMBER(until, 0, INT64_MAX), "stop after tick T"},
    {"ghost-slowdown", 0, "N", ANY_GAME, NUMBER(slowdown, 1, MAX_SLOWDOWN), "ghosts move N times as seldom"},
    {"define", 'D', "NAME=VALUE", ANY_GHOSTS, TEXT(TAKES_WORDS, definitions),
     "give the ghosts a constant, or override theirs"},
    {"ex", 0, "CMD", 1 << DEBUG, TEXT(TAKES_COMMAND, startup), "run a command at start"},
    {"command", 'x', "FILE", 1 << DEBUG, TEXT(TAKES_SCRIPT, startup),
     "run a script or saved session at start"},
    {"batch", 0, NULL, 1 << DEBUG, FLAG(batch), "run those and exit"},
    {"no-tui", 0, NULL, 1 << DEBUG, FLAG(no_tui), "a plain prompt instead of the screen"},
    {"no-init", 0, NULL, 1 << DEBUG, FLAG(no_init), "skip the start-up script"},
    {"history", 0, "MB", 1 << DEBUG, NUMBER(history, 4, 1 << 20), "the memory cap for time travel (256)"},
    {"trace", 0, NULL, 1 << PLAY, FLAG(trace), "print all that happens, tick by tick"},
    {"profile", 0, NULL, 1 << PLAY, FLAG(profile), "show where the steps of the runs go"},
    {"lines", 0, NULL, 1 << PLAY, FLAG(lines), "with --profile: count how often each line runs"},
    {"json", 0, NULL, 1 << PLAY | 1 << CHECK | 1 << TEST | 1 << ARENA, FLAG(json), "print lines of JSON"},
    {"notes", 0, NULL, 1 << CHECK | 1 << TEST, FLAG(notes), "show what is usually harmless too"},
    {"output", 'o', "OUT", 1 << ASM, TEXT(TAKES_WORD, output), "write to a file"},
    {"force", 0, NULL, 1 << ASM, FLAG(force), "replace OUT even if asm did not write it"},
    {"listing", 0, NULL, 1 << ASM, FLAG(listing), "add addresses and source, as comments"},
    {"size", 0, NULL, 1 << ASM, FLAG(size), "show where the instructions go, and what would save some"},
    {"games", 0, "N", MANY_GAMES, NUMBER(games, 1, 1000000),
     "games for each entrant (200; 600 for test; 6000 in all for tune)"},
    {"jobs", 'j', "N", MANY_GAMES, NUMBER(jobs, 1, 1024), "threads (one for each usable core)"},
    {"by", 0, "WHAT", 1 << ARENA, TEXT(TAKES_WORD, by), "add a table for each maze, or each lambdaman"},
    {"details", 0, NULL, 1 << ARENA, FLAG(details), "add lives, overruns, faults and more"},
    {"heatmap", 0, NULL, 1 << ARENA, FLAG(heatmap), "draw where the ghosts went and where he died"},
    {"worst", 0, "N", 1 << ARENA, NUMBER(worst, 1, 1000),
     "print commands that open each entrant's N worst games"},
    {"behind", 0, NULL, 1 << ARENA, FLAG(behind), "with --worst: judge games by the gap to the leader"},
    {"shard", 0, "I/N", 1 << ARENA, TEXT(TAKES_WORD, shard), "play only part I of N, counting from 1"},
    {"report", 0, NULL, 1 << ARENA, FLAG(report), "rank the games in files that --json wrote"},
    {"stop", 0, "CMD", 1 << HUNT, TEXT(TAKES_WORDS, stops), "a break, watch or catch command"},
    {"ghosts", 0, "N", 1 << MAZE, NUMBER(ghosts, 0, MAX_GHOSTS), "how many ghosts (4)"},
    {"help", 'h', NULL, EVERYWHERE, FLAG(help), "print this help"},
    {"version", 0, NULL, EVERYWHERE, FLAG(version), "print the version"},
    {0},
};

static bool store(Options *options, const OptionInfo *info, const char *argument, Text *error) {
    void *const field = (char *)options + info->field;
    switch (info->takes) {
    case TAKES_NOTHING: *(bool *)field = true; break;
    case TAKES_WORD: *(const char **)field = argument; break;
    case TAKES_WORDS: PUSH(*(Names *)field, argument); break;
    case TAKES_NUMBER:
        return parse_number(argument, info->lowest, info->highest, field) ||
               fail_with(error, "--%s takes a number from %" PRId64 " to %" PRId64 ", not '%s'", info->name,
                         info->lowest, info->highest, argument);
    default: PUSH(options->startup, (StartupItem){info->takes == TAKES_SCRIPT, argument}); break;
    }
    return true;
}

static const OptionInfo *info_of(int code) {
    for (const OptionInfo *info = option_table; info->help; info++)
        if (code == FIRST_ROW + (info - option_table) || (code && code == info->letter))
            return info;
    return NULL;
}

/* getopt gives one code for every kind of bad option, so this works out which kind it was. */
static bool refuse_option(const char *word, const struct option *longs, Text *error) {
    const char *const name = word + strspn(word, "-");
    const size_t length = strcspn(name, "=");
    const struct option *match = NULL;
    Text names = {0};
    int count = 0;
    for (; longs->name && length; longs++)
        if (strncmp(longs->name, name, length) == 0) {
            text_printf(&names, "%s--%s", count++ ? ", " : "", longs->name);
            match = longs;
        }
    if (count > 1)
        text_set(error, "option '%s' is ambiguous: it could be %s", word, names.bytes);
    else if (match)
        text_set(error, "--%s takes no value", match->name);
    else
        text_set(error, "unknown option '%s'", word);
    text_free(&names);
    return false;
}

static bool parse_options(Options *options, int argc, char **argv, Text *error) {
    struct option longs[COUNT(option_table)] = {{0}};
    Text letters = {0};
    size_t count = 0;
    text_add(&letters, "-:");
    for (const OptionInfo *info = option_table; info->help; info++) {
        if (!(info->subcommands >> options->subcommand & 1))
            continue;
        longs[count++] = (struct option){.name = info->name,
                                         .has_arg = info->argument != NULL,
                                         .val = FIRST_ROW + (int)(info - option_table)};
        if (info->letter)
            text_printf(&letters, "%c%s", info->letter, info->argument ? ":" : "");
    }
    bool valid = true;
    optind = 0;
    for (int code = 0; valid && (code = getopt_long_only(argc, argv, letters.bytes, longs, NULL)) != -1;) {
        const OptionInfo *const info = info_of(code);
        if (code == 1)
            PUSH(options->operands, optarg);
        else if (info)
            valid = store(options, info, optarg, error);
        else if (code == ':')
            valid = fail_with(error, "%s needs a value", argv[MAX(optind - 1, 1)]);
        else
            valid = refuse_option(argv[MAX(optind - 1, 1)], longs, error);
    }
    for (int i = optind; i < argc; i++)
        PUSH(options->operands, argv[i]);
    text_free(&letters);
    return valid;
}

static bool parse_defines(Options *options, Text *error) {
    const bool takes_lists = options->subcommand == ARENA || options->subcommand == TUNE;
    Text problem = {0};
    for (size_t i = 0; i < options->definitions.count && !takes_lists && !problem.length; i++)
        if (!defines_parse(&options->defines, options->definitions.items[i], &problem))
            text_set(error, "-D %s: %s%s", options->definitions.items[i], problem.bytes,
                     strchr(problem.bytes, ',') || strstr(problem.bytes, "..")
                         ? "; only arena and tune take several values"
                         : "");
    const bool valid = !problem.length;
    text_free(&problem);
    return valid;
}

bool options_parse(Options *options, int argc, char **argv, Text *error) {
    *options = (Options){.until = NEVER, .slowdown = 1, .history = 256, .ghosts = USUAL_GHOSTS};
    for (int id = PLAY; id < SUBCOMMAND_COUNT && argc > 1; id++)
        if (strcmp(argv[1], subcommands[id].name) == 0)
            options->subcommand = (SubcommandId)id;
    options->invocation = argc ? argv[0] : "ghostdbg";
    const int skipped = options->subcommand != DEBUG;
    if (!parse_options(options, argc - skipped, argv + skipped, error) || !parse_defines(options, error))
        return false;
    options->until = MIN(options->until, NEVER);
    const Subcommand *const subcommand = &subcommands[options->subcommand];
    const int count = (int)options->operands.count;
    if (options->help || options->version || (count >= subcommand->fewest && count <= subcommand->most))
        return true;
    return fail_with(error, "too %s arguments: expected %s", count < subcommand->fewest ? "few" : "many",
                     subcommand->most ? subcommand->operands : "none");
}

void options_free(Options *options) {
    free(options->operands.items);
    free(options->mazes.items);
    free(options->lambdamen.items);
    free(options->stops.items);
    free(options->definitions.items);
    defines_free(&options->defines);
    free(options->startup.items);
}

static void add_row(Text *out, const char *name, const char *help) {
    text_printf(out, "  %-23s ", name);
    text_add_wrapped(out, help, 26, HELP_WIDTH);
    text_add(out, "\n");
}

static void describe_option(const OptionInfo *info, Text *out) {
    Text usage = {0};
    if (info->letter)
        text_printf(&usage, "-%c, ", info->letter);
    text_printf(&usage, "%s%s %s", info->takes == TAKES_COMMAND ? "-" : "--", info->name,
                info->argument ? info->argument : "");
    add_row(out, usage.bytes, info->help);
    text_free(&usage);
}

static void add_bundled(Text *out, const char *noun, SourceKind kind) {
    Text names = {0};
    list_bundled(&names, kind);
    text_printf(out, "Bundled %s: ", noun);
    text_add_wrapped(out, names.bytes, 2, HELP_WIDTH);
    text_add(out, "\n");
    text_free(&names);
}

void options_help(SubcommandId subcommand, Text *out) {
    text_add(out, "Usage:\n");
    for (SubcommandId id = DEBUG; id < SUBCOMMAND_COUNT; id++)
        if (subcommand == DEBUG || subcommand == id)
            text_printf(out, "  ghostdbg %s%s[OPTION...]%s%s\n      %s\n", subcommands[id].name,
                        id == DEBUG ? "" : " ", subcommands[id].most ? " " : "", subcommands[id].operands,
                        subcommands[id].help);
    text_add(out, "\nOptions:\n");
    for (const OptionInfo *info = option_table; info->help; info++)
        if (info->subcommands >> subcommand & 1)
            describe_option(info, out);
    if (ANY_GAME >> subcommand & 1) {
        text_add(out, "\nBuilt-in players:\n");
        for (const BuiltinPlayer *player = builtin_players; player->name; player++)
            add_row(out, player->name, player->help);
        text_add(out, "\n");
        add_bundled(out, "ghosts", SOURCE_GHOST);
        add_bundled(out, "mazes", SOURCE_MAZE);
    }
    text_printf(out, "\nEach subcommand has its own --help. The manual is %s(1).\n",
                subcommands[subcommand].page);
}

MatchOptions options_for_match(const Options *options) {
    static const char *const default_ghosts[] = {DEFAULT_GHOST};
    return (MatchOptions){
        .maze = options->mazes.count ? options->mazes.items[options->mazes.count - 1] : DEFAULT_MAZE,
        .lambdaman = options->lambdamen.count ? options->lambdamen.items[options->lambdamen.count - 1]
                                              : DEFAULT_LAMBDAMAN,
        .ghosts = options->operands.count ? options->operands.items : default_ghosts,
        .ghost_count = (int)MAX(options->operands.count, 1),
        .seed = options->seed,
        .slowdown = options->slowdown,
        .until = options->until,
        .defines = options->defines,
    };
}
