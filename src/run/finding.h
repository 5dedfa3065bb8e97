/* What is left of a run once it has gone: its result, and its best circuit, ready to be written. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "run/json.h"
#include "run/options.h"

struct finding {
    json_object *json;
    bool has_circuit;         /* if so, it is verified, and the rest is set */
    struct options options;   /* whose operand is the record's `spec` */
    struct goal goal;         /* owns the technology */
    struct checkpoint record; /* the champions, the ports and the frame; no rows and no history */
};

/* With no circuit. It takes the object. */
struct finding *finding_new(json_object *json);
/* Moves what it needs out of the record and the goal. */
void finding_take_circuit(struct finding *finding, struct checkpoint *record, struct goal *goal,
                          const struct options *options);
void finding_free(struct finding *finding); /* takes NULL */
