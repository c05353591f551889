#include "stops/detector.h"

#include "game/trace.h"
#include "stops/lookout.h"

struct Detector {
    Timeline *timeline;
    const Stops *stops;
    Arming arming;
    Writes writes;
    Shadow shadow;
    Code *loud_codes;     /* untrapped, but they print */
    const Pursuit *heard; /* while INT 8 is to print, and otherwise null */
};

static void print_registers(void *context, const Cpu *cpu) {
    const Pursuit *const pursuit = ((const Detector *)context)->heard;
    if (!pursuit || (pursuit->ears.traced != ANY_GHOST && pursuit->ears.traced != cpu->index))
        return;
    Text line = {0};
    format_registers(&line, pursuit->present->game, cpu);
    pursuit->ears.trace(pursuit->ears.context, line.bytes);
    text_free(&line);
}

Detector *detector_new(Timeline *timeline, const Stops *stops) {
    Detector *const detector = xcalloc(1, sizeof *detector);
    *detector = (Detector){.timeline = timeline,
                           .stops = stops,
                           .loud_codes = game_decode(&timeline->setup, (Printer){print_registers, detector})};
    return detector;
}

void detector_free(Detector *detector) {
    arming_free(&detector->arming);
    writes_free(&detector->writes);
    free(detector->loud_codes);
    free(detector);
}

void detector_forget_after(Detector *detector, Moment moment) {
    writes_forget_after(&detector->writes, moment);
}

static Lookout post_lookout(Detector *detector, const Pursuit *pursuit, Heading heading, Hits *hits) {
    Lookout lookout = {.stops = detector->stops,
                       .arming = &detector->arming,
                       .writes = &detector->writes,
                       .shadow = &detector->shadow,
                       .timeline = detector->timeline,
                       .pursuit = pursuit,
                       .heading = heading,
                       .hits = hits};
    lookout_open(&lookout, detector->loud_codes);
    return lookout;
}

/* Sets the traps, and brings what `catch uninit` knows up to the present. */
static bool prepare(Detector *detector, const Pursuit *pursuit) {
    Timeline *const timeline = detector->timeline;
    Writes *const writes = &detector->writes;
    const Moment now = moment_of(pursuit->present->game);
    if (detector->arming.version != detector->stops->version)
        writes_forget_codes(writes);
    arming_update(&detector->arming, detector->stops, &timeline->setup, (Printer){print_registers, detector});
    if (!detector->arming.sees_writes)
        return true;
    writes_begin(writes, timeline->setup.maze->ghost_count);
    if (!is_before(writes->known_until, now))
        return true;
    Lookout lookout = post_lookout(detector, pursuit, HEADING_NOWHERE, NULL);
    const bool finished = timeline_seek(timeline, pursuit->scratch, at_moment(writes->known_until)) &&
                          timeline_play(timeline, pursuit->scratch->game, at_moment(now), &lookout.observer);
    lookout_close(&lookout);
    if (finished)
        writes->known_until = now;
    return finished;
}

/* The kinds of values are followed from the start of the present run. That is short, so Ctrl-C can wait. */
static void catch_up_shadow(Detector *detector, const Pursuit *pursuit) {
    const Moment now = moment_of(pursuit->present->game);
    if (!detector->arming.sees_kinds || now.step == 0)
        return;
    Lookout lookout = post_lookout(detector, pursuit, HEADING_NOWHERE, NULL);
    timeline_seek(detector->timeline, pursuit->scratch,
                  insisting(at_moment((Moment){now.tick, now.ghost, 0})));
    timeline_play(detector->timeline, pursuit->scratch->game, insisting(at_moment(now)), &lookout.observer);
    lookout_close(&lookout);
}

bool detect_forward(Detector *detector, const Pursuit *pursuit, Goal goal, int64_t passes, bool *unannounced,
                    Hits *hits) {
    Game *const game = pursuit->present->game;
    if (!prepare(detector, pursuit))
        return false;
    catch_up_shadow(detector, pursuit);
    Lookout lookout = post_lookout(detector, pursuit, HEADING_FORWARD, hits);
    lookout.passes = passes;
    if (*unannounced || pursuit->has_jumped)
        lookout_announce(&lookout, game);
    *unannounced = false;
    detector->heard = pursuit;
    const bool finished = hits->count || timeline_play(detector->timeline, game, goal, &lookout.observer);
    detector->heard = NULL;
    lookout_close(&lookout);
    if (detector->arming.sees_writes && is_before(detector->writes.known_until, moment_of(game)))
        detector->writes.known_until = moment_of(game);
    return finished;
}

bool detect_backward(Detector *detector, const Pursuit *pursuit, Moment floor, Moment *reached, Hits *hits) {
    *reached = moment_of(pursuit->present->game);
    if (!prepare(detector, pursuit))
        return false;
    Lookout lookout = post_lookout(detector, pursuit, HEADING_BACKWARD, hits);
    lookout.floor = floor;
    lookout.ceiling = *reached;
    const bool finished =
        timeline_search_back(detector->timeline, pursuit->scratch, reached, floor, &lookout.observer);
    lookout_close(&lookout);
    if (!finished)
        hits->count = 0;
    else if (hits->count)
        *reached = lookout.found_at;
    /* A search sees many hits that it then passes over, so only now is one counted. */
    for (size_t i = 0; i < hits->count; i++)
        if (hits->items[i].stop)
            stops_find(detector->stops, hits->items[i].stop->number)->hits++;
    return finished;
}
