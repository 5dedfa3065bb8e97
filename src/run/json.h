/* Builds JSON objects: the lines of a run's log, and what a command prints for --json. */
#pragma once
#include "core/score.h"

#include <json.h>

json_object *json_text(const char *text); /* NULL is null */
/* With no line end. It lasts until the object changes. */
const char *json_line(json_object *object);

void json_put_bool(json_object *object, const char *key, bool value);
void json_put_count(json_object *object, const char *key, uint64_t value);
void json_put_real(json_object *object, const char *key, double value); /* null unless finite */
void json_put_text(json_object *object, const char *key, const char *text);
/* These add an empty child and return it. */
json_object *json_put_object(json_object *object, const char *key);
json_object *json_put_array(json_object *object, const char *key);
json_object *json_append_object(json_object *array);

/* "gates", "depth" and "cost"; "luts", or "area" and "delay", if the circuit is in such a
 * technology. That may be NULL. */
void json_put_size(json_object *object, struct circuit_size size,
                   const struct technology *technology);
void json_put_ports(json_object *object, const struct ports *ports);
/* Only "gate_types". The circuit is in the technology, unless that is NULL. */
void json_put_types(json_object *object, const struct circuit *circuit,
                    const struct technology *technology);
/* "error", and the exit "status" that goes with it. */
void json_put_error(json_object *object, const struct error *err);
/* The sum of one of a score's arrays. */
size_t over_outputs(const size_t counts[MAX_OUTPUTS]);
/* "rows", "wrong_rows", "bits", "wrong_bits" and "error_rate"; "wce" and "mae" if numeric. */
void json_put_score(json_object *object, const struct score *score);
