/* One run of a series, from its specification to its line. */
#pragma once
#include "run/finding.h"
#include "run/run.h"
#include "series/plan.h"

struct member {
    size_t index; /* of the specification */
    const struct spec *spec;
    struct run *run; /* NULL before the first step */
    enum run_state state;
    struct error error;
    GPtrArray *warnings; /* held back, since a run may be begun again, and on any thread */
    char *path;          /* of its circuit, or NULL */
    GChecksum *sum;
    char *fingerprint;
};

/* What the runs of a series have in common. */
struct stage {
    const struct plan *plan;
    const struct options *options;
    const struct machine *machine;
    const struct deadline *deadline;
};

struct member *member_new(const struct spec *specs, size_t index);
/* Members can be stepped on several threads at once. */
void member_step(struct member *member, const struct stage *stage);
/* Whether its run has ended by itself, well or badly. */
bool member_is_done(const struct member *member);
/* Both free it. The first is for one that is done. */
struct finding *member_finish(struct member *member, struct warner warner);
void member_drop(struct member *member);

/* The finding of a line whose fingerprint is right. It has no circuit if the file cannot be read.
 */
struct finding *finding_recall(const struct plan *plan, const struct spec *spec, json_object *line);
