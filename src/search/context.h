/* What an instance's attempts go by, and cannot change. */
#pragma once
#include "search/encoding.h"
#include "search/schedule.h"
#include "search/seeds.h"

struct context {
    const struct search_settings *settings;
    const struct tuning *tuning;
    const struct encoding *encoding;
    const struct seeds *seeds;
    const struct champions *champions;
    struct schedule schedule;
    uint64_t epoch; /* how many are done */
    bool sweeps_lack_memory;
};
