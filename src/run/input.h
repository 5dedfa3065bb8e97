/* The table that the search sees, the rows that it must not see, and the user's circuit. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"
#include "core/warning.h"
#include "io/formats.h"
#include "run/options.h"

struct input {
    struct design spec, test; /* as read; their tables may be yet to build */
    struct design from;
    struct circuit matched_from; /* with its ports in the table's order */
    bool has_netlist;
    struct circuit
        netlist; /* the spec's own, if the search may have it; it is right on every row */
    bool has_baseline;
    struct circuit_size baseline; /* of the spec's circuit */
    bool names_weights;           /* the user does, and not only a checkpoint */
    struct table held_out;        /* of --sample */
};

/* These two read files, which nothing can stop. `with_from` reads --from besides --test. */
bool input_read_spec(struct input *input, const struct options *options, const struct goal *goal,
                     struct warner warner, struct error *err);
bool input_read_others(struct input *input, const struct options *options, const struct goal *goal,
                       bool with_from, struct warner warner, struct error *err);
/* For a search with no table: moves the spec's circuit out. */
struct circuit input_take_netlist(struct input *input);
/* Builds the tables of netlists, and moves the rows that the search sees to `table`. Free that
 * whatever the outcome. */
enum outcome input_tabulate(struct input *input, const struct options *options,
                            const struct deadline *deadline, struct table *table,
                            struct error *err);
/* Warns if --from misses the goal in a way that looks like a mistake. The goal fits the table. */
void input_question_from(const struct input *input, const struct options *options,
                         const struct table *table, const struct goal *goal,
                         const struct deadline *deadline, struct warner warner);
/* For a search with no table: refuses a --from that SAT does not prove equal to the netlist. */
enum outcome input_prove_from(const struct input *input, const struct options *options,
                              const struct circuit *netlist, const struct deadline *deadline,
                              struct error *err);
void input_free(struct input *input);
