/* A folder's results.jsonl: a JSON line for each table. While a series goes on, rank 0 appends to
 * it, and every other rank to a part of its own, since appending is not atomic between hosts. */
#pragma once
#include "core/error.h"
#include "run/json.h"

#include <glib.h>
#include <stdio.h>

/* Makes the file and its parts one file, sorted by name, and returns its lines by plan_name. The
 * later of two counts, and a last line that was cut short is dropped. NULL on failure. */
GHashTable *journal_gather(const char *folder, struct error *err);

struct journal {
    char *path;
    FILE *stream;
};

/* Close it whatever the outcome. */
bool journal_open(struct journal *journal, const char *folder, unsigned rank, struct error *err);
bool journal_append(struct journal *journal, json_object *line, struct error *err);
void journal_close(struct journal *journal);

/* NULL unless the line has a text under that key. */
const char *line_text(json_object *line, const char *key);
