/* One walker's workspace on the host, so that the operators can be called one at a time. */
#pragma once
#include "kernels/operators/workspace.h"
#include "search/encoding.h"
#include "tests/core/specimens.h"

struct rig {
    struct pricing pricing;
    struct encoding encoding;
    struct job job;
    struct workspace ws;
    uint32_t *arena;
};

/* `error` is as in --max-error, or NULL. */
struct goal goal_of(const char *gates, const char *costs, const char *error);

/* Loads the circuit, with `spare` free slots or a few more. The sample is the whole table. */
void rig_open(struct rig *rig, const struct table *table, const struct goal *goal,
              const struct circuit *circuit, uint32_t spare, uint64_t seed);
void rig_close(struct rig *rig);

/* The workspace's circuit as a new record. */
uint32_t *rig_record(struct rig *rig);
