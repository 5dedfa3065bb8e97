/* Cells with a name for every wire, for the formats that list them as text. */
#pragma once
#include "io/circuits/cells.h"
#include "io/circuits/exact_names.h"

#include <stdio.h>

struct listing {
    FILE *stream;
    struct cells cells;
    const struct frame *frame; /* or NULL */
    unsigned real_inputs, real_outputs;
    char **ports; /* a name for each input, then for each real output, then NULL */
    char **wires; /* a cell's wire has the name of the first output on it, if there is one */
    bool *is_port;
    bool *is_real_output; /* for each input: a cell drives it, and it has a real output's name */
    char **copies;        /* for each output that a cell reads, a net of its own, or NULL */
};

/* Both take over the cells. */
struct listing listing_new(FILE *stream, struct cells cells, const struct name_rules *rules);
struct listing listing_in_frame(FILE *stream, const struct circuit *circuit, struct cells cells,
                                const struct frame *frame, const struct exact_rules *rules);
void listing_free(struct listing *listing);
void listing_rename_wire(struct listing *listing, uint32_t wire, const char *name);
/* The wire that is named after the port follows. */
void listing_rename_port(struct listing *listing, unsigned port, const char *name);

/* The nets on the pins of the frame's cells, by the circuit's output or input. */
const char *listing_cell_input(const struct listing *listing, uint32_t output);
const char *listing_cell_output(const struct listing *listing, uint32_t input);
const char *listing_terminal(const struct listing *listing, struct terminal terminal);

/* Calls `write_cell` for each cell, in order, and then `write_copy` for each output that no cell
 * is named after: a constant, an input, or a repeat of another output. */
typedef void cell_writer(const struct listing *listing, uint32_t wire);
typedef void copy_writer(const struct listing *listing, const char *output, uint32_t wire);
void listing_write_cells(const struct listing *listing, cell_writer *write_cell,
                         copy_writer *write_copy);
void listing_write_copies(const struct listing *listing, copy_writer *write_copy); /* only those */
/* Defines the constants that cells read, for formats in which these are nets like any other. */
void listing_write_constants(const struct listing *listing, copy_writer *write_copy);

/* Each real port's name after a blank, with `line_break` between two names where a line grows long.
 */
void listing_write_ports(const struct listing *listing, bool outputs, const char *line_break);
/* The cell as "a & ~b" or "~(a | b | c)". `symbols` has those of NOT, AND, OR and XOR. A
 * network's cell is always spelt as in C. */
void listing_write_expression(const struct listing *listing, uint32_t wire, const char *symbols);

/* For a name_rules.repair: every byte that is not printable ASCII becomes '_'. */
void name_to_ascii(GString *name);

/* The file's name without folder and extension, in letters, digits and '_', or "circuit" for
 * NULL and "-"; g_free it. */
char *identifier_from_path(const char *path);
