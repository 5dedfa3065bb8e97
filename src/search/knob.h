#pragma once
#include <stdlib.h>
#define KNOB(name, value)                                                                          \
    __extension__({                                                                                \
        static int known;                                                                          \
        static long k;                                                                             \
        if (!known) {                                                                              \
            const char *e = getenv("K_" #name);                                                    \
            k = e ? atol(e) : (value);                                                             \
            known = 1;                                                                             \
        }                                                                                          \
        (uint32_t) k;                                                                              \
    })
