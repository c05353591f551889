#include "stops/detector.h"

#include "game/trace.h"
#include "stops/stop_tester.h"

struct Detector {
    Timeline *timeline;
    const Stops *stops;
    Arming arming;
    Writes writes;
    Shadow shadow;
    Code *tracing_codes;          /* with no traps, but INT 8 prints */
    const DetectOptions *tracing; /* while INT 8 is to print, and otherwise null */
};

static void print_registers(void *context, const Cpu *cpu) {
    const DetectOptions *const options = ((const Detector *)context)->tracing;
    if (!options || (options->hooks.traced != ANY_GHOST && options->hooks.traced != cpu->index))
        return;
    Text line = {0};
    format_registers(&line, options->present->game, cpu);
    options->hooks.trace(options->hooks.context, line.bytes);
    text_free(&line);
}

Detector *detector_new(Timeline *timeline, const Stops *stops) {
    Detector *const detector = xcalloc(1, sizeof *detector);
    *detector =
        (Detector){.timeline = timeline,
                   .stops = stops,
                   .tracing_codes = game_decode(&timeline->setup, (Printer){print_registers, detector})};
    return detector;
}

void detector_free(Detector *detector) {
    arming_free(&detector->arming);
    writes_free(&detector->writes);
    free(detector->tracing_codes);
    free(detector);
}

void detector_forget_after(Detector *detector, Moment moment) {
    writes_forget_after(&detector->writes, moment);
}

static StopTester open_tester(Detector *detector, const DetectOptions *options, TestDirection direction,
                              Hits *hits) {
    StopTester tester = {.stops = detector->stops,
                         .arming = &detector->arming,
                         .writes = &detector->writes,
                         .shadow = &detector->shadow,
                         .timeline = detector->timeline,
                         .options = options,
                         .direction = direction,
                         .hits = hits};
    tester_open(&tester, detector->tracing_codes);
    return tester;
}

/* Sets the traps, and brings what `catch uninit` knows up to the present. */
static bool prepare(Detector *detector, const DetectOptions *options) {
    Timeline *const timeline = detector->timeline;
    Writes *const writes = &detector->writes;
    const Moment now = moment_of(options->present->game);
    if (detector->arming.version != detector->stops->version)
        writes_forget_codes(writes);
    arming_update(&detector->arming, detector->stops, &timeline->setup, (Printer){print_registers, detector});
    if (!detector->arming.sees_writes)
        return true;
    writes_begin(writes, timeline->setup.maze->ghost_count);
    if (!is_before(writes->known_until, now))
        return true;
    StopTester tester = open_tester(detector, options, TESTING_NOTHING, NULL);
    const bool finished = timeline_seek(timeline, options->scratch, at_moment(writes->known_until)) &&
                          timeline_play(timeline, options->scratch->game, at_moment(now), &tester.observer);
    tester_close(&tester);
    if (finished)
        writes->known_until = now;
    return finished;
}

/* Brings the shadow memory up to the present, from the start of the run. That is short, so Ctrl-C can
 * wait. */
static void catch_up_shadow(Detector *detector, const DetectOptions *options) {
    const Moment now = moment_of(options->present->game);
    if (!detector->arming.sees_kinds || now.step == 0)
        return;
    StopTester tester = open_tester(detector, options, TESTING_NOTHING, NULL);
    timeline_seek(detector->timeline, options->scratch,
                  uninterruptible(at_moment((Moment){now.tick, now.ghost, 0})));
    timeline_play(detector->timeline, options->scratch->game, uninterruptible(at_moment(now)),
                  &tester.observer);
    tester_close(&tester);
}

bool detect_forward(Detector *detector, const DetectOptions *options, Goal goal, int64_t passes,
                    bool *unannounced, Hits *hits) {
    Game *const game = options->present->game;
    if (!prepare(detector, options))
        return false;
    catch_up_shadow(detector, options);
    StopTester tester = open_tester(detector, options, TESTING_FORWARD, hits);
    tester.passes = passes;
    if (*unannounced || options->has_jumped)
        tester_announce(&tester, game);
    *unannounced = false;
    detector->tracing = options;
    const bool finished = hits->count || timeline_play(detector->timeline, game, goal, &tester.observer);
    detector->tracing = NULL;
    tester_close(&tester);
    if (detector->arming.sees_writes && is_before(detector->writes.known_until, moment_of(game)))
        detector->writes.known_until = moment_of(game);
    return finished;
}

bool detect_backward(Detector *detector, const DetectOptions *options, Moment floor, Moment *reached,
                     Hits *hits) {
    *reached = moment_of(options->present->game);
    if (!prepare(detector, options))
        return false;
    StopTester tester = open_tester(detector, options, TESTING_BACKWARD, hits);
    tester.floor = floor;
    tester.ceiling = *reached;
    const bool finished =
        timeline_search_back(detector->timeline, options->scratch, reached, floor, &tester.observer);
    tester_close(&tester);
    if (!finished)
        hits->count = 0;
    else if (hits->count)
        *reached = tester.found_at;
    /* A search sees many hits that it then passes over, so only now is one counted. */
    for (size_t i = 0; i < hits->count; i++)
        if (hits->items[i].stop)
            stops_find(detector->stops, hits->items[i].stop->number)->hits++;
    return finished;
}
