#include "run/json.h"

#include "core/tally.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

void json_put_bool(json_object *object, const char *key, bool value)
{
    json_object_object_add(object, key, json_object_new_boolean(value));
}

void json_put_count(json_object *object, const char *key, uint64_t value)
{
    json_object_object_add(object, key, json_object_new_uint64(value));
}

void json_put_real(json_object *object, const char *key, double value)
{
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    json_object_object_add(object, key,
                           isfinite(value) ? json_object_new_double_s(value, digits) : NULL);
}

json_object *json_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_object_new_string(valid) : NULL;
}

void json_put_text(json_object *object, const char *key, const char *text)
{
    json_object_object_add(object, key, json_text(text));
}

json_object *json_put_object(json_object *object, const char *key)
{
    json_object *child = json_object_new_object();
    json_object_object_add(object, key, child);
    return child;
}

json_object *json_put_array(json_object *object, const char *key)
{
    json_object *child = json_object_new_array();
    json_object_object_add(object, key, child);
    return child;
}

json_object *json_append_object(json_object *array)
{
    json_object *child = json_object_new_object();
    json_object_array_add(array, child);
    return child;
}

void json_put_size(json_object *object, struct circuit_size size,
                   const struct technology *technology)
{
    json_put_count(object, "gates", size.gates);
    json_put_count(object, "depth", size.depth);
    json_put_real(object, "cost", (double)size.cost / COST_SCALE);
    const bool is_two_input = !technology || !size.in_set;
    if (is_two_input && size.ands != UNKNOWN_ANDS) {
        json_put_count(object, "ands", size.ands);
        json_put_count(object, "and_depth", size.and_depth);
    }
    if (is_two_input)
        return;
    if (technology->lut_inputs)
        json_put_count(object, "luts", size.gates);
    if (technology->is_library) {
        json_put_real(object, "area", (double)size.cost / COST_SCALE);
        json_put_real(object, "delay", (double)size.delay / DELAY_SCALE);
    }
}

static void json_put_names(json_object *object, const char *key, const struct ports *ports,
                           unsigned first, unsigned count)
{
    json_object *names = json_put_array(object, key);
    for (unsigned port = first; port < first + count; port++)
        json_object_array_add(names, json_text(ports_name(ports, port)));
}

void json_put_ports(json_object *object, const struct ports *ports)
{
    json_put_count(object, "inputs", ports->num_inputs);
    json_put_count(object, "outputs", ports->num_outputs);
    json_put_names(object, "input_names", ports, 0, ports->num_inputs);
    json_put_names(object, "output_names", ports, ports->num_inputs, ports->num_outputs);
}

void json_put_types(json_object *object, const struct circuit *circuit,
                    const struct technology *technology)
{
    g_autofree struct tally *tallies = circuit_tally(circuit, technology);
    json_object *types = json_put_object(object, "gate_types");
    for (const struct tally *tally = tallies; tally->name; tally++)
        json_put_count(types, tally->name, tally->count);
}

void json_put_error(json_object *object, const struct error *err)
{
    json_put_text(object, "error", err->message);
    json_put_count(object, "status", err->kind == ERROR_INPUT ? 2 : 1);
}

const char *json_line(json_object *object)
{
    return json_object_to_json_string_ext(object,
                                          JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE);
}

size_t over_outputs(const size_t counts[MAX_OUTPUTS])
{
    size_t sum = 0;
    for (unsigned output = 0; output < MAX_OUTPUTS; output++)
        sum += counts[output];
    return sum;
}

void json_put_score(json_object *object, const struct score *score)
{
    json_put_count(object, "rows", score->rows);
    json_put_count(object, "wrong_rows", score->wrong_rows);
    json_put_count(object, "bits", over_outputs(score->bits));
    json_put_count(object, "wrong_bits", over_outputs(score->wrong_bits));
    json_put_real(object, "error_rate", score_error(score, METRIC_RATE));
    if (score->numeric) {
        json_put_count(object, "wce", score->worst_error);
        json_put_real(object, "mae", score_error(score, METRIC_MAE));
        json_put_real(object, "mse", score_error(score, METRIC_MSE));
        json_put_real(object, "mre", score_error(score, METRIC_MRE));
        json_put_real(object, "wcre", score_error(score, METRIC_WCRE));
        json_put_count(object, "wrong_zeros", score->wrong_zeros);
    }
}
