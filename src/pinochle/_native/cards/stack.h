/* The loops keep whole deals on the stack, and need more than the 128 KiB that musl gives a thread. */
#ifndef PINOCHLE_STACK_H
#define PINOCHLE_STACK_H

#include "compiler.h"

#if defined(__linux__) && !defined(__GLIBC__) && !defined(__ANDROID__)

#include <pthread.h>

/* For threads that start later and ask for no size. musl keeps its default if that is larger. */
PN_INLINE void pn_enlarge_stacks(void) {
    pthread_attr_t wanted;
    pthread_attr_init(&wanted);
    pthread_attr_setstacksize(&wanted, 1 << 20);
    pthread_setattr_default_np(&wanted);
    pthread_attr_destroy(&wanted);
}

#else
PN_INLINE void pn_enlarge_stacks(void) {}
#endif

#endif
