/* The calls on a result. */
#include "library/result.h"

#include "core/memory.h"
#include "core/score.h"
#include "io/report/drawing.h"
#include "library/worker.h"
#include "run/champion_file.h"
#include "run/settings.h"
#include "run/source.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct evogate_result {
    struct finding *finding;
    const char *json; /* spelt once, since json-c changes an object to spell it */
};

static const struct circuit *circuit_of(const struct finding *finding)
{
    return &finding->record.champions[0].circuit;
}

evogate_result *result_from(struct finding *finding)
{
    if (finding->has_circuit)
        json_put_ports(finding->json, &circuit_of(finding)->ports);
    const evogate_result result = {finding, json_line(finding->json)};
    if (!result.json)
        out_of_memory(0);
    return duplicate(&result, 1, sizeof result);
}

void evogate_result_free(evogate_result *result)
{
    if (result)
        finding_free(result->finding);
    free(result);
}

const char *evogate_result_json(const evogate_result *result)
{
    return result ? result->json : "{}";
}

double evogate_result_number(const evogate_result *result, const char *key)
{
    const json_object *value = result ? json_object_object_get(result->finding->json, key) : NULL;
    const json_type type = json_object_get_type(value);
    return type == json_type_int || type == json_type_double || type == json_type_boolean
               ? json_object_get_double(value)
               : NAN;
}

static bool work_on_circuit(const evogate_result *result, bool (*perform)(void *, struct error *),
                            void *context, struct evogate_error *error)
{
    if (!result || !result->finding->has_circuit)
        return give_error(error, EVOGATE_BAD_INPUT, "the result has no circuit");
    return work((struct work){perform, .context = context}, error);
}

struct writing {
    const struct finding *finding;
    const char *path, *format;
    char *bytes;
    size_t size;
};

static bool is_drawing(const struct writing *writing)
{
    return writing->format ? g_ascii_strcasecmp(writing->format, "svg") == 0
                           : g_ascii_strcasecmp(path_extension(writing->path), ".svg") == 0;
}

/* A shallow copy. */
static struct options options_for(const struct writing *writing)
{
    struct options options = writing->finding->options;
    options.output_format = (char *)writing->format;
    return options;
}

static void draw(FILE *stream, const struct finding *finding)
{
    draw_circuit(stream, circuit_of(finding), finding->record.technology);
}

static bool write_drawing(const struct writing *writing, struct error *err)
{
    struct replacement file;
    if (!replacement_open(&file, writing->path, err))
        return false;
    draw(file.stream, writing->finding);
    return replacement_commit(&file, err);
}

static bool write_table(const struct writing *writing, const struct write_options *how,
                        struct error *err)
{
    struct table table;
    if (!frame_fits_format(writing->finding->record.frame, writing->path, how, err) ||
        circuit_to_table(circuit_of(writing->finding), &table, NULL, err) != OUTCOME_DONE)
        return false;
    const bool ok = table_write(&table, writing->path, how, err);
    table_free(&table);
    return ok;
}

static bool write_file(void *context, struct error *err)
{
    const struct writing *writing = context;
    if (strcmp(writing->path, "-") == 0)
        return refuse(err, "the library prints nothing, so name a file");
    if (!spare_checkpoint(writing->path, err))
        return false;
    if (is_drawing(writing))
        return write_drawing(writing, err);
    const struct checkpoint *record = &writing->finding->record;
    const struct options options = options_for(writing);
    const struct write_options how = champion_writing(&options, writing->path, NULL);
    enum format_kind kind = FORMAT_CIRCUIT;
    if (!format_for_writing(writing->path, &how, &kind, err))
        return false;
    if (kind == FORMAT_TABLE)
        return write_table(writing, &how, err);
    return frame_fits_format(record->frame, writing->path, &how, err) &&
           champion_write(record, 0, &options, writing->path, NULL, err);
}

bool evogate_result_write(const evogate_result *result, const char *path, const char *format,
                          struct evogate_error *error)
{
    struct writing writing = {result ? result->finding : NULL, path, format, NULL, 0};
    return work_on_circuit(result, write_file, &writing, error);
}

static bool draw_in_memory(struct writing *writing)
{
    FILE *stream = open_memstream(&writing->bytes, &writing->size);
    if (!stream)
        out_of_memory(0);
    draw(stream, writing->finding);
    if (ferror(stream) || fclose(stream) != 0)
        out_of_memory(writing->size);
    return true;
}

static bool write_text(void *context, struct error *err)
{
    struct writing *writing = context;
    if (is_drawing(writing))
        return draw_in_memory(writing);
    const struct checkpoint *record = &writing->finding->record;
    const struct options options = options_for(writing);
    const struct write_options how = writing_from_options(&options, NULL);
    enum format_kind kind = FORMAT_CIRCUIT;
    if (!format_for_writing(writing->path, &how, &kind, err) ||
        !frame_fits_format(record->frame, writing->path, &how, err))
        return false;
    if (kind == FORMAT_TABLE)
        return refuse(err, "the format %s holds a table, which can only be written to a file",
                      writing->format);
    GString *text = champion_text(record, &options, writing->format, err);
    if (!text)
        return false;
    writing->size = text->len;
    writing->bytes = g_string_free(text, false);
    return true;
}

bool evogate_result_text(const evogate_result *result, const char *format, char **bytes,
                         size_t *size, struct evogate_error *error)
{
    struct writing writing = {result ? result->finding : NULL, "the text", format, NULL, 0};
    const bool ok = work_on_circuit(result, write_text, &writing, error);
    *bytes = ok ? writing.bytes : NULL;
    if (size)
        *size = ok ? writing.size : 0;
    return ok;
}

static uint64_t value_of(const uint64_t *nodes, uint32_t literal)
{
    return nodes[literal / 2] ^ -(uint64_t)(literal & 1);
}

bool evogate_result_evaluate(const evogate_result *result, const uint64_t *inputs,
                             uint64_t *outputs, size_t words, struct evogate_error *error)
{
    if (!result || !result->finding->has_circuit)
        return give_error(error, EVOGATE_BAD_INPUT, "the result has no circuit");
    const struct circuit *circuit = circuit_of(result->finding);
    const uint32_t first = circuit_first_gate(circuit);
    uint64_t *nodes = calloc(first + circuit->num_gates, sizeof *nodes);
    if (!nodes)
        return give_error(error, EVOGATE_NO_MEMORY, "out of memory");
    for (size_t word = 0; word < words; word++) {
        for (unsigned input = 0; input < circuit->ports.num_inputs; input++)
            nodes[1 + input] = inputs[input * words + word];
        for (uint32_t n = 0; n < circuit->num_gates; n++) {
            const struct gate gate = circuit->gates[n];
            nodes[first + n] =
                gate_apply(gate.type, value_of(nodes, gate.a), value_of(nodes, gate.b));
        }
        for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
            outputs[output * words + word] = value_of(nodes, circuit->outputs[output]);
    }
    free(nodes);
    return true;
}
