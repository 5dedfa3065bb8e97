/* What the commands say about tables and circuits, as lines of text and as JSON. */
#pragma once
#include "run/json.h"

/* A line of stdout with its label in a column of its own. */
PRINTF_LIKE(2) void print_fact(const char *label, const char *format, ...);

struct table_facts {
    size_t rows, free_rows; /* a row is free if all of its values are */
    size_t values, free_values;
};

struct table_facts table_facts(const struct table *table);

/* Of a wide run's table, which has only ports, there is nothing more to say. */
void print_ports(const struct ports *ports);
void print_table(const struct table *table);
void print_circuit(const struct circuit *circuit, const struct gate_set *set);

void json_put_table(json_object *object, const struct table *table);
void json_put_circuit(json_object *object, const struct circuit *circuit,
                      const struct gate_set *set);

/* Cut, not rounded, so that only a perfect score reads 100. */
double percent_right(size_t wrong, size_t all);

/* Prints the object as one line of stdout, and releases it. */
void json_print(json_object *object);
/* Prints nothing after a result, which is to be the only object. */
void json_print_error(const struct error *err);
