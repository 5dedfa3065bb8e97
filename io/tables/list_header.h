/* The keywords that PLA and .plu files share: .i, .o, .p and .e. */
#pragma once
#include "io/codec.h"
#include "io/tables/cubes.h"

struct list_header {
    struct header_count {
        size_t line; /* 0 until it is given */
        size_t value;
    } inputs, outputs, entries;
    bool ended;
    bool may_be_circuit; /* so it may be wider than a table; the reader sets this */
};

/* `keyword` is in lower case. Initialises `cubes` once .i and .o are known. Warns of a keyword
 * that it does not know. */
bool list_header_read(struct list_header *header, struct cubes *cubes, const char *keyword,
                      char *arguments, const struct text *text, const struct read_options *options,
                      struct error *err);

static inline bool list_started(const struct cubes *cubes)
{
    return cubes->ports.num_outputs > 0;
}

/* Refuses a file that lacked .i or .o, and warns if .p is not the number of entries. */
bool list_header_finish(const struct list_header *header, const struct cubes *cubes, size_t entries,
                        const struct text *text, const struct read_options *options,
                        struct error *err);
