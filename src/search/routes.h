#pragma once
#include <stdint.h>

/* Between two islands of an instance, which are counted over all ranks. */
struct route {
    uint32_t from, to;
};
