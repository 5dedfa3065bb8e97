#include "cli/facts.h"

#include "cli/messages.h"
#include "core/tally.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>

void print_fact(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("%-15s %s\n", label, without_controls(text));
}

double percent_right(size_t wrong, size_t all)
{
    const size_t thousandths = all ? (all - wrong) * 100000 / all : 100000;
    return (double)thousandths / 1000;
}

struct table_facts table_facts(const struct table *table)
{
    const size_t values = table->num_rows * table->ports.num_outputs;
    size_t specified = 0;
    for (size_t word = 0; word < table->ports.num_outputs * table->num_words; word++)
        specified += (size_t)__builtin_popcountll(table->specified[word]);
    return (struct table_facts){table->num_rows, table->num_rows - table_specified_rows(table),
                                values, values - specified};
}

static void print_names(const char *label, const struct ports *ports, unsigned first,
                        unsigned count)
{
    enum { MOST_NAMES = 64, FIRST_FEW = 8 };
    const unsigned shown = count > MOST_NAMES ? FIRST_FEW : count;
    g_autoptr(GString) names = g_string_new("");
    for (unsigned port = first; ports->names && port < first + shown; port++)
        g_string_append_printf(names, "%s %s", port == first ? ":" : ",",
                               ports_name(ports, port) ? ports_name(ports, port) : "(unnamed)");
    if (ports->names && shown < count)
        g_string_append_printf(names, " and %u more (--json names them all)", count - shown);
    print_fact(label, "%u%s", count, names->str);
}

void print_ports(const struct ports *ports)
{
    print_names("inputs", ports, 0, ports->num_inputs);
    print_names("outputs", ports, ports->num_inputs, ports->num_outputs);
}

void print_table(const struct table *table)
{
    if (!table->values)
        return;
    const struct table_facts facts = table_facts(table);
    print_fact("rows", "%zu%s", facts.rows, table->inputs ? ", listed; all others are free" : "");
    print_fact("free rows", "%zu", facts.free_rows);
    print_fact("free values", "%zu of %zu", facts.free_values, facts.values);
}

void json_put_table(json_object *object, const struct table *table)
{
    if (!table->values)
        return;
    const struct table_facts facts = table_facts(table);
    json_put_count(object, "rows", facts.rows);
    json_put_bool(object, "listed", table->inputs != NULL);
    json_put_count(object, "free_rows", facts.free_rows);
    json_put_count(object, "free_values", facts.free_values);
}

static void print_count(struct circuit_size size, const struct gate_set *set)
{
    const struct technology *technology = set->technology;
    char names[GATE_NAMES_SIZE];
    gate_set_names(set, names, sizeof names);
    if (technology && !size.in_set)
        print_fact("gates", "%u in xaig; the circuit is not made of %s", size.gates, names);
    else if (technology_is_library(technology))
        print_fact("library cells", "%u", size.gates);
    else
        print_fact(technology && technology->lut_inputs ? "LUTs" : "gates", "%u%s", size.gates,
                   size.in_set ? "" : ", not all from the gate set");
}

static void print_types(const struct circuit *circuit, const struct technology *technology)
{
    g_autofree struct tally *tallies = circuit_tally(circuit, technology);
    g_autoptr(GString) types = g_string_new("");
    for (const struct tally *tally = tallies; tally->name; tally++)
        g_string_append_printf(types, "%s%u %s", types->len ? ", " : "", tally->count, tally->name);
    if (types->len)
        print_fact("by type", "%s", types->str);
}

void print_circuit(const struct circuit *circuit, const struct gate_set *set)
{
    const struct circuit_size size = circuit_measure_any(circuit, set);
    const struct technology *technology = size.in_set ? set->technology : NULL;
    print_count(size, set);
    print_types(circuit, technology);
    if (technology_is_library(technology)) {
        print_fact("area", "%.15g", (double)size.cost / COST_SCALE);
        print_fact("delay", "%.15g", (double)size.delay / DELAY_SCALE);
    } else if (size.cost != (uint64_t)size.gates * COST_SCALE) {
        print_fact("cost", "%.15g", (double)size.cost / COST_SCALE);
    }
    print_fact("depth", "%u", size.depth);
    if (!technology) {
        print_fact("ANDs", "%u", size.ands);
        print_fact("AND depth", "%u", size.and_depth);
    }
    char rule[256];
    gate_set_describe(set, rule, sizeof rule);
    print_fact("counting", "%s", rule);
}

void json_put_circuit(json_object *object, const struct circuit *circuit,
                      const struct gate_set *set)
{
    const struct circuit_size size = circuit_measure_any(circuit, set);
    json_put_size(object, size, set->technology);
    json_put_bool(object, "in_gate_set", size.in_set);
    json_put_types(object, circuit, size.in_set ? set->technology : NULL);
}

static bool has_printed_json;

void json_print(json_object *object)
{
    puts(json_line(object));
    json_object_put(object);
    has_printed_json = true;
}

void json_print_error(const struct error *err)
{
    if (has_printed_json)
        return;
    json_object *object = json_object_new_object();
    json_put_error(object, err);
    json_print(object);
}
