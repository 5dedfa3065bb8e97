/* The list of the formats. */
#pragma once
#include "io/codec.h"

struct format {
    const char *name;       /* for --format */
    const char *extensions; /* blank-separated, as ".pla .tt" */
    const char *summary;    /* a few words for --help */
    enum format_kind kind;
    bool binary;                     /* read the bytes as they are, not as text */
    comment_blanker *blank_comments; /* each of these four may be NULL */
    format_reader *read;
    table_writer *write_table;
    circuit_writer *write_circuit;
    frame_checker *check_frame; /* NULL if the format has no cells and no exact names */
    unsigned cell_inputs;       /* the widest cell of a network that it writes as one; 0 if none */
    bool (*recognizes)(const struct text *text); /* a .txt file as its own; may be NULL */
};

/* Every format in turn, tables first; NULL past the last. */
const struct format *format_at(size_t index);
/* `name` may also be an extension without its dot. NULL if there is no such format. */
const struct format *format_named(const char *name);
/* By the longest extension that fits, such as ".circ.txt". NULL if none does. */
const struct format *format_of_path(const char *path);
/* The format that recognizes a .txt file, or else that of the file's extension. */
const struct format *format_by_content(const struct format *of_path, const struct text *text);
