#include "dap/inbox.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "dap/framing.h"

enum { GRACE_MILLISECONDS = 250, CHECK_MILLISECONDS = 10, MAX_WAITING = 64, CHUNK = 1 << 16 };

struct Inbox {
    int input;
    int shutdown_pipe[2]; /* closing its write end ends the thread */
    atomic_int *interrupted;
    pthread_t thread;
    pthread_mutex_t lock; /* guards all the fields below */
    pthread_cond_t arrived;
    json_t *waiting;
    bool ended, broken;
    Interruptibility work;
    int64_t work_began;
};

static int64_t milliseconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static bool asks_to_stop(const json_t *message, Interruptibility work) {
    static const char *const commands[] = {"pause", "disconnect", "terminate"};
    const char *const command = json_string_value(json_object_get(message, "command"));
    for (size_t i = 0; i < COUNT(commands) && command; i++)
        if (strcmp(command, commands[i]) == 0)
            return true;
    return command && strcmp(command, "restart") == 0 && work != WORK_LOADING;
}

static void interrupt_if_due(const Inbox *inbox) {
    bool wanted = inbox->ended || (inbox->work == WORK_RESUMABLE && json_array_size(inbox->waiting));
    for (size_t i = 0; i < json_array_size(inbox->waiting); i++)
        wanted |= asks_to_stop(json_array_get(inbox->waiting, i), inbox->work);
    if (wanted && inbox->work != WORK_NONE &&
        milliseconds_on(CLOCK_MONOTONIC) >= inbox->work_began + GRACE_MILLISECONDS)
        *inbox->interrupted = 1;
}

static void read_input(Inbox *inbox, Framer *framer) {
    char bytes[CHUNK];
    const ssize_t count = read(inbox->input, bytes, sizeof bytes);
    if (count < 0 && (errno == EINTR || errno == EAGAIN))
        return;
    framer_feed(framer, bytes, (size_t)MAX(count, 0));
    json_t *message = NULL;
    Text error = {0};
    pthread_mutex_lock(&inbox->lock);
    while (!inbox->broken) {
        const FramingResult result = framer_next(framer, &message, &error);
        if (result == FRAMING_INCOMPLETE)
            break;
        json_array_append_new(inbox->waiting, result == FRAMING_MESSAGE ? message : json_text(error.bytes));
        inbox->broken = result == FRAMING_BROKEN;
    }
    inbox->ended = count <= 0 || inbox->broken;
    pthread_cond_signal(&inbox->arrived);
    pthread_mutex_unlock(&inbox->lock);
    text_free(&error);
}

/* While messages wait, the thread wakes often to see whether an interruption is due. While the queue is full,
 * it polls the input only for a hangup. */
static void *read_messages(void *context) {
    Inbox *const inbox = context;
    Framer framer = {0};
    for (;;) {
        pthread_mutex_lock(&inbox->lock);
        interrupt_if_due(inbox);
        const size_t count = json_array_size(inbox->waiting);
        const bool ended = inbox->ended;
        pthread_mutex_unlock(&inbox->lock);
        struct pollfd polled[] = {
            {.fd = inbox->shutdown_pipe[0], .events = POLLIN},
            {.fd = ended ? -1 : inbox->input, .events = count < MAX_WAITING ? POLLIN : 0}};
        poll(polled, COUNT(polled), count || ended ? CHECK_MILLISECONDS : -1);
        if (polled[0].revents)
            break;
        if (polled[1].revents)
            read_input(inbox, &framer);
    }
    framer_free(&framer);
    return NULL;
}

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0)
        return false;
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

Inbox *inbox_open(int descriptor, atomic_int *interrupted) {
    Inbox *const inbox = xcalloc(1, sizeof *inbox);
    *inbox = (Inbox){.input = descriptor, .interrupted = interrupted, .waiting = json_array()};
    pthread_mutex_init(&inbox->lock, NULL);
    pthread_cond_init(&inbox->arrived, NULL);
    if (open_pipe(inbox->shutdown_pipe) && pthread_create(&inbox->thread, NULL, read_messages, inbox) == 0)
        return inbox;
    json_decref(inbox->waiting);
    free(inbox);
    return NULL;
}

void inbox_close(Inbox *inbox) {
    close(inbox->shutdown_pipe[1]);
    pthread_join(inbox->thread, NULL);
    close(inbox->shutdown_pipe[0]);
    pthread_mutex_destroy(&inbox->lock);
    pthread_cond_destroy(&inbox->arrived);
    json_decref(inbox->waiting);
    free(inbox);
}

void inbox_set_work(Inbox *inbox, Interruptibility work) {
    pthread_mutex_lock(&inbox->lock);
    if (inbox->work == WORK_NONE)
        inbox->work_began = milliseconds_on(CLOCK_MONOTONIC);
    inbox->work = work;
    *inbox->interrupted = 0;
    pthread_mutex_unlock(&inbox->lock);
}

json_t *inbox_take(Inbox *inbox, int milliseconds) {
    const int64_t end = milliseconds_on(CLOCK_REALTIME) + milliseconds;
    const struct timespec deadline = {end / 1000, end % 1000 * 1000000};
    pthread_mutex_lock(&inbox->lock);
    bool timed_out = milliseconds == 0;
    while (!timed_out && !inbox->ended && !json_array_size(inbox->waiting)) {
        if (milliseconds < 0)
            pthread_cond_wait(&inbox->arrived, &inbox->lock);
        else
            timed_out = pthread_cond_timedwait(&inbox->arrived, &inbox->lock, &deadline) != 0;
    }
    json_t *const message = json_incref(json_array_get(inbox->waiting, 0));
    json_array_remove(inbox->waiting, 0);
    pthread_mutex_unlock(&inbox->lock);
    return message;
}

bool inbox_is_done(Inbox *inbox) {
    pthread_mutex_lock(&inbox->lock);
    const bool done = inbox->ended && !json_array_size(inbox->waiting);
    pthread_mutex_unlock(&inbox->lock);
    return done;
}

bool inbox_is_broken(Inbox *inbox) {
    pthread_mutex_lock(&inbox->lock);
    const bool broken = inbox->broken;
    pthread_mutex_unlock(&inbox->lock);
    return broken;
}
