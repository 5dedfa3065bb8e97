/* What a file holds, and the choices in reading and writing it. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "core/table.h"
#include "core/technology.h"
#include "core/warning.h"
#include "io/frame.h"

struct read_options {
    const char *format; /* NULL for the extension's */
    bool by_extension;  /* the user has no way to name this file's format, so suggest none */
    unsigned outputs;   /* where a file does not say how many columns are outputs; 0 if unknown */
    bool unlisted_zero; /* rows that a list leaves out are 0, not free */
    bool keep_rows;     /* give a list of rows as a listed table, repeats and contradictions too */
    unsigned sbox_base; /* 10 or 16; 0 if unknown */
    const char *top;    /* the model, module or S-box to read; NULL to work it out */
    bool top_is_shared; /* `top` may be meant for another of the command's files */
    bool defer_table;   /* leave a built-in's table to design_need_table */
    struct warner warner;
    /* May be NULL. A netlist made wholly of its cells is read with circuit.network attached, and
     * instances of a library's usable cells are logic in any case. */
    const struct technology *technology;
};

/* What a file or a built-in holds: a table, a circuit, or both. */
struct design {
    const char *format;
    bool has_table, has_circuit;
    struct table table;
    struct circuit circuit;
    struct frame *frame; /* of a netlist; NULL for a table or a built-in */
};

struct write_options {
    const char *format;     /* NULL for the extension's */
    const char *provenance; /* lines for the file's comment; may be NULL */
    const char *name;       /* of a module or function, or a path to take it from; may be NULL */
    unsigned max_fanin;     /* merge trees of like gates up to this; 0 or 2 for none */

    const struct frame *frame; /* of the design that the circuit is for; may be NULL */
    bool keep_names;           /* the model's name and the ports stay exactly as they were */
    bool name_is_given;        /* `name` is the user's choice, so it also overrides the model's */

    const struct deadline *patience; /* with a stream's reader, as in stream.h; may be NULL */

    /* May be NULL. That of circuit.network: if it is a library, the cells are written as its
     * instances, and otherwise as their functions. */
    const struct technology *technology;
};

enum format_kind { FORMAT_TABLE, FORMAT_CIRCUIT };
