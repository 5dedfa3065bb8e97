/* Which of a circuit's ports stands for which of a table's. The two have as many of each kind. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"
#include "core/warning.h"

/* In the order of --match-ports' words. */
enum port_matching {
    MATCH_POSITION,
    MATCH_NAME,
    MATCH_REVERSED,
    MATCH_REVERSED_INPUTS,
    MATCH_REVERSED_OUTPUTS,
    NUM_MATCHINGS
};

/* Gives a copy of the circuit with its ports in the table's order. Only MATCH_NAME can fail. */
bool match_ports(const struct circuit *circuit, const struct ports *table,
                 enum port_matching matching, struct circuit *matched, struct error *err);

/* For a circuit, as it was read, that is wrong when matched as `tried`: looks for a matching under
 * which its function meets the goal, and warns of it. Returns its word for --match-ports, which the
 * caller frees, or NULL. */
char *suggest_matching(const struct circuit *circuit, const char *path, const struct table *table,
                       const struct goal *goal, enum port_matching tried,
                       const struct deadline *deadline, struct warner warner);

/* Warns if a name shows that two files, whose ports are matched by position, order them
 * differently. */
void warn_of_moved_port(const struct ports *circuit, const struct ports *table,
                        struct warner warner);
