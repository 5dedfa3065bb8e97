/* Solves a rank's share of a series. A cohort is the runs on small tables that are under way: they
 * share one batch, so that an epoch of all is one launch, and the host's threads divide the rest.
 */
#pragma once
#include "series/member.h"

struct share {
    const struct plan *plan;
    const struct machine *machine; /* of this rank alone */
    const struct deadline *deadline;
    const struct spec *specs;
    const GArray *indices; /* size_t */
    /* Takes each member that is done. False fails the share. */
    bool (*take)(struct member *member, void *context, struct error *err);
    void *context;
};

enum outcome share_solve(const struct share *share, struct error *err);
