/* Finds the lists of entries in an S-box file, among names, titles and a program's syntax. */
#pragma once
#include "io/text.h"

#include <glib.h>

struct sbox_entry {
    const char *word;
    size_t line;
    bool starts_row; /* it is the first on its line, or in its brackets */
};

struct sbox_list {
    const char *name; /* NULL if it has none */
    GArray *entries;  /* at least one */
    bool is_array;    /* a program's, where a plain number is decimal */
};

/* An array of struct sbox_list. Their words last as long as `words`. */
GArray *sbox_lists_find(const struct text *text, GStringChunk *words);

static inline const struct sbox_entry *sbox_entry_at(const struct sbox_list *list, size_t k)
{
    return &g_array_index(list->entries, struct sbox_entry, k);
}
