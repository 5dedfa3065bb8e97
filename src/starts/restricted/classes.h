/* What the monotone and the linear gate sets share. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"
#include "core/map.h"

struct expression {
    const struct table *table;
    const struct gate_set *set;
    const struct deadline *deadline;
    unsigned output; /* the one being expressed */
    struct circuit circuit;
    struct map known; /* the circuit's gates */
};

static inline bool goes_on(const struct expression *expression, struct error *err)
{
    return !deadline_passed(expression->deadline) || fail(err, "time ran out");
}

/* Each builds an output that is not constant, or refuses with the reason. */
bool express_monotone(struct expression *expression, uint32_t *literal, struct error *err);
bool express_linear(struct expression *expression, uint32_t *literal, struct error *err);

/* The rows of one word on which the output must be `value`. */
uint64_t rows_with(const struct expression *expression, bool value, size_t word);
size_t count_rows_with(const struct expression *expression, bool value);
uint64_t wrong_rows(const struct expression *expression, size_t word, uint64_t values);

uint32_t add_shared(struct expression *expression, enum gate_type type, uint32_t a, uint32_t b);
/* Joins operands in a balanced tree until `left` remain at the front of the array. */
void add_tree(struct expression *expression, enum gate_type type, uint32_t *operands, size_t count,
              size_t left);

/* A row's number and, where they are few, its inputs with the first on the left. */
struct row_name {
    char text[64];
};
struct row_name name_row(const struct table *table, size_t row);
