#include "io/circuits/exact_names.h"

#include "core/memory.h"
#include "core/network.h"

/* The real ports have first claim to a name, so they come before the cells' outputs. */
static unsigned port_of_rank(const struct frame *frame, unsigned rank)
{
    if (rank < frame->real_inputs)
        return rank;
    if (rank < frame->real_inputs + frame->real_outputs)
        return rank - frame->real_inputs + frame->ports.num_inputs;
    return rank - frame->real_outputs;
}

static bool are_equal(const struct frame *frame, const struct circuit *circuit, unsigned one,
                      unsigned other)
{
    const unsigned inputs = frame->ports.num_inputs, low = MIN(one, other), high = MAX(one, other);
    if (high < inputs || !circuit)
        return high >= inputs;
    const uint32_t *outputs = circuit->network ? circuit->network->outputs : circuit->outputs;
    return outputs[high - inputs] == (low < inputs ? input_literal(low) : outputs[low - inputs]);
}

/* For each rank, the first one whose name it can share; often itself. */
static unsigned *find_twins(const struct frame *frame, const struct circuit *circuit,
                            unsigned count, bool ports_may_repeat)
{
    unsigned *twins = allocate(count, sizeof *twins);
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned rank = 0; rank < count; rank++) {
        const unsigned port = port_of_rank(frame, rank);
        const char *name = ports_name(&frame->ports, port);
        const unsigned *first = name ? g_hash_table_lookup(firsts, name) : NULL;
        twins[rank] = rank;
        if (name && !first)
            g_hash_table_insert(firsts, (char *)name, &twins[rank]);
        if (first && (ports_may_repeat || port < frame->ports.num_inputs) &&
            are_equal(frame, circuit, port, port_of_rank(frame, *first)))
            twins[rank] = *first;
    }
    return twins;
}

char **exact_names_new(const struct frame *frame, const struct circuit *circuit,
                       const struct exact_rules *rules)
{
    const unsigned count = frame->ports.num_inputs + frame->real_outputs;
    const unsigned real = frame->real_inputs + frame->real_outputs;
    g_autofree unsigned *twins = find_twins(frame, circuit, count, rules->ports_may_repeat);
    struct ports wanted = {frame->real_inputs, count - frame->real_inputs, NULL};
    for (unsigned rank = 0; rank < count; rank++) {
        const char *name = ports_name(&frame->ports, port_of_rank(frame, rank));
        g_autofree char *state = !name && rank >= real ? g_strdup_printf("q%u", rank - real) : NULL;
        if (twins[rank] == rank && (name || state))
            ports_set_name(&wanted, rank, name ? name : state);
    }
    g_auto(GStrv) ranked = port_names_new(&wanted, &rules->names);
    ports_free(&wanted);
    char **names = g_new0(char *, count + 1);
    for (unsigned rank = 0; rank < count; rank++)
        names[port_of_rank(frame, rank)] = g_strdup(ranked[twins[rank]]);
    return names;
}

static const char *wanted_model_name(const struct write_options *options)
{
    if (!options->frame)
        return NULL;
    const char *name = options->name_is_given ? options->name : options->frame->model;
    return name && *name ? name : NULL;
}

char *exact_model_name(const struct write_options *options, const struct exact_rules *rules)
{
    const char *name = wanted_model_name(options);
    return name ? name_made_legal(name, &rules->names) : NULL;
}

bool exact_names_check(const struct circuit *circuit, const struct write_options *options,
                       const struct exact_rules *rules, struct error *err)
{
    const struct frame *frame = options->frame;
    if (!options->keep_names)
        return true;
    const char *model = wanted_model_name(options);
    if (model && rules->has_model && !name_is_legal(model, &rules->names))
        return refuse(err, "--keep-names: %s cannot have a model named '%s'; give --name",
                      rules->format, model);
    g_auto(GStrv) names = exact_names_new(frame, circuit, rules);
    for (unsigned rank = 0; rank < frame->real_inputs + frame->real_outputs; rank++) {
        const unsigned port = port_of_rank(frame, rank);
        const char *name = ports_name(&frame->ports, port);
        if (name && *name && !g_str_equal(name, names[port]))
            return refuse(err, "--keep-names: %s cannot have %s named '%s'", rules->format,
                          name_is_legal(name, &rules->names) ? "two ports" : "a port", name);
    }
    return true;
}
