#include "lambdaman/gcc/turnstile.h"

#include <pthread.h>

#include "base/alloc.h"

enum { FIRST_FREE_WORDS = 1 << 19 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t opened = PTHREAD_COND_INITIALIZER;
static size_t free_words = FIRST_FREE_WORDS; /* that any machine may have */
static int holds;
static _Thread_local int own_holds;

bool turnstile_enter(size_t words) {
    if (words <= FIRST_FREE_WORDS)
        return false;
    pthread_mutex_lock(&lock);
    while (words > free_words && holds > own_holds)
        pthread_cond_wait(&opened, &lock);
    const bool entered = words > free_words;
    holds += entered;
    own_holds += entered;
    pthread_mutex_unlock(&lock);
    return entered;
}

void turnstile_leave(size_t proven) {
    pthread_mutex_lock(&lock);
    free_words = MAX(free_words, 2 * proven);
    holds--;
    own_holds--;
    pthread_cond_broadcast(&opened);
    pthread_mutex_unlock(&lock);
}
