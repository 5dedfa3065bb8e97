/* The syntax of Liberty: "name : value;", "name (values);" and "name (values) { statements }". */
#pragma once
#include "io/text.h"

#include <glib.h>

struct statement {
    const char *name;
    const char *value; /* with no quotes; several have commas between them */
    size_t line;
    struct statement *children, *next;
};

struct liberty_tree {
    struct statement root; /* its children are the file's statements */
    GStringChunk *texts;
    GPtrArray *statements;
};

/* Keeps only the groups that `wanted` names, since power and noise tables are most of a file.
 * Free the tree even if this fails. */
bool liberty_tree_read(struct liberty_tree *tree, const struct text *text,
                       const char *const *wanted, struct error *err);
void liberty_tree_free(struct liberty_tree *tree);

/* The first of that name from `statement` on, or NULL. */
const struct statement *statement_find(const struct statement *statement, const char *name);
/* That of the group's first child of that name, or "". The group may be NULL. */
const char *statement_value(const struct statement *group, const char *name);

#define EACH_CHILD(child, group, name)                                                             \
    for (const struct statement *child = statement_find((group)->children, name); child;           \
         (child) = statement_find((child)->next, name))
