/* Tables and circuits in files. The extension picks the format unless one is named. */
#pragma once
#include "core/circuit.h"
#include "core/table.h"

struct read_options {
    const char *format; /* NULL for the extension's */
    bool by_extension;  /* the user has no way to name this file's format, so suggest none */
    unsigned outputs;   /* where a file does not say how many columns are outputs; 0 if unknown */
    bool unlisted_zero; /* rows that a list leaves out are 0, not free */
    bool keep_rows;     /* give a list of rows as a listed table, repeats and contradictions too */
    unsigned sbox_base; /* 10 or 16; 0 if unknown */
    void (*warn)(const char *message); /* may be NULL */
};

/* What a file or a built-in holds: a table, a circuit, or both. */
struct design {
    const char *format;
    bool has_table, has_circuit;
    struct table table;
    struct circuit circuit;
};

/* `source` is a path or a built-in such as "adder:8". Messages name the file and the line. */
bool design_read(struct design *design, const char *source, const struct read_options *options,
                 struct error *err);
/* Gives a design that has only a circuit its full table. */
bool design_need_table(struct design *design, struct error *err);
void design_free(struct design *design);

struct write_options {
    const char *format;     /* NULL for the extension's */
    const char *provenance; /* lines for the file's comment; may be NULL */
    const char *name;       /* of a module or function, or a path to take it from; may be NULL */
    unsigned max_fanin;     /* merge trees of like gates up to this; 0 or 2 for none */
};

enum format_kind { FORMAT_TABLE, FORMAT_CIRCUIT };

/* What would be written to `path`. Refuses a format that is unknown or cannot be written. */
bool format_for_writing(const char *path, const struct write_options *options,
                        enum format_kind *kind, struct error *err);

/* Both replace the file atomically. */
bool table_write(const struct table *table, const char *path, const struct write_options *options,
                 struct error *err);
bool circuit_write(const struct circuit *circuit, const char *path,
                   const struct write_options *options, struct error *err);
