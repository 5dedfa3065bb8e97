/* The inputs and outputs of a table or a circuit, with the names that the user gave them. */
#pragma once

enum {
    MAX_FULL_INPUTS = 24, /* of a table that has every row */
    MAX_INPUTS = 1024,    /* of a table that lists its rows */
    MAX_OUTPUTS = 256,    /* of a table */
    MAX_CIRCUIT_INPUTS = 1 << 20,
    MAX_CIRCUIT_OUTPUTS = 1 << 20
};

struct ports {
    unsigned num_inputs;  /* from 0 */
    unsigned num_outputs; /* from 1 */
    char **names;         /* inputs, then outputs; NULL, as a whole or singly, where unnamed */
};

/* `port` counts the inputs first. Copies the name. */
void ports_set_name(struct ports *ports, unsigned port, const char *name);
/* The user's name, or NULL. */
const char *ports_name(const struct ports *ports, unsigned port);
struct ports ports_copy(const struct ports *ports);
void ports_free(struct ports *ports);
