#include "arena/pool.h"

#include <pthread.h>
#include <sched.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/interrupt.h"

typedef struct {
    const Jobs *jobs;
    atomic_size_t next;
    atomic_bool *done;
    pthread_mutex_t lock;
    pthread_cond_t thread_exited;
    size_t exited; /* threads */
} Pool;

static void *work(void *context) {
    Pool *const pool = context;
    for (size_t job = 0; !interrupted && (job = pool->next++) < pool->jobs->count;) {
        pool->jobs->run(pool->jobs->context, job);
        pool->done[job] = true;
    }
    pthread_mutex_lock(&pool->lock);
    pool->exited++;
    pthread_cond_signal(&pool->thread_exited);
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Waits a tenth of a second at most. Returns whether all the threads have exited. */
static bool wait_for(Pool *pool, size_t threads) {
    enum { NANOSECONDS = 1000000000 };
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_nsec += NANOSECONDS / 10;
    deadline =
        (struct timespec){deadline.tv_sec + deadline.tv_nsec / NANOSECONDS, deadline.tv_nsec % NANOSECONDS};
    pthread_mutex_lock(&pool->lock);
    while (pool->exited < threads &&
           pthread_cond_timedwait(&pool->thread_exited, &pool->lock, &deadline) == 0)
        continue;
    const bool finished = pool->exited >= threads;
    pthread_mutex_unlock(&pool->lock);
    return finished;
}

/* Slurm and taskset give a process only some of the machine's cores. */
static size_t usable_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (size_t)CPU_COUNT(&cores);
#endif
    return (size_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

/* Returns how many started. Their stacks are large, because both interpreters recurse deeply if the compiler
 * does not turn their tail calls into jumps. */
static size_t start_threads(Pool *pool, pthread_t *threads, size_t wanted) {
    enum { STACK_BYTES = 16 << 20 };
    pthread_attr_t attributes;
    size_t started = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (started < wanted && pthread_create(&threads[started], &attributes, work, pool) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    return started;
}

void run_jobs(const Jobs *jobs) {
    const size_t wanted = MIN(jobs->threads ? (size_t)jobs->threads : usable_cores(), jobs->count);
    Pool pool = {.jobs = jobs,
                 .done = xcalloc(jobs->count, sizeof(atomic_bool)),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .thread_exited = PTHREAD_COND_INITIALIZER};
    pthread_t *const threads = xcalloc(wanted, sizeof(pthread_t));
    const size_t started = start_threads(&pool, threads, wanted);
    if (started == 0)
        work(&pool);
    for (size_t done = 0; !wait_for(&pool, started);) {
        while (done < jobs->count && pool.done[done])
            done++;
        if (jobs->progress)
            jobs->progress(jobs->progress_context, done);
    }
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
    free(pool.done);
}
