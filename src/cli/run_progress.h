/* How a run is getting on, on stderr: a bar on a terminal, or lines in a log. */
#pragma once
#include "run/facts.h"

/* Starts zeroed. */
struct progress {
    double seconds; /* these three at the last report */
    uint64_t moves, leader_moves;
    bool bar_shown;
};

void progress_report(struct progress *progress, const struct run_facts *run);
/* Takes the bar away, so that something else can be printed. */
void progress_clear(struct progress *progress);
