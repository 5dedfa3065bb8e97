/* What a file format implements. formats.c opens the files and puts the path before messages. */
#pragma once
#include "io/formats.h"
#include "io/replacement.h"
#include "io/text.h"

/* `design` starts zeroed. Set has_table or has_circuit; after a failure the caller frees both. */
typedef bool format_reader(struct design *design, struct text *text,
                           const struct read_options *options, struct error *err);
typedef bool table_writer(const struct table *table, const struct replacement *file,
                          const struct write_options *options, struct error *err);
typedef bool circuit_writer(const struct circuit *circuit, const struct replacement *file,
                            const struct write_options *options, struct error *err);

/* A list of formats ends with a row that has no name. */
struct format {
    const char *name;       /* for --format */
    const char *extensions; /* blank-separated, as ".pla .tt" */
    const char *summary;    /* a few words for --help */
    enum format_kind kind;
    bool binary;         /* read the bytes as they are, with no text_decode */
    format_reader *read; /* each of these three may be NULL */
    table_writer *write_table;
    circuit_writer *write_circuit;
};

/* Every format in turn, tables first; NULL past the last. */
const struct format *format_at(size_t index);
/* `name` may also be an extension without its dot. NULL if there is no such format. */
const struct format *format_named(const char *name);

/* design_read, from memory. Frees the design if it fails. */
bool design_parse(struct design *design, const struct format *format, struct text *text,
                  const struct read_options *options, struct error *err);

/* Passes "FILE: message" to options->warn, if there is one. */
PRINTF_LIKE(3)
void warn_about(const struct text *text, const struct read_options *options, const char *format,
                ...);
