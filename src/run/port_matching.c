#include "run/port_matching.h"

#include "core/memory.h"
#include "core/network.h"
#include "core/score.h"
#include "run/options.h"

#include <glib.h>
#include <string.h>

/* The inputs, or the outputs. */
struct side {
    const char *kind;
    unsigned first, end;
};

/* Finds ports by name in a time that does not grow with their number. */
struct port_index {
    GHashTable *exact;     /* the first port of each name, plus 1 */
    GHashTable *respelled; /* the same by bare_name, or 0 if several ports have that */
};

/* Formats spell a bit of a vector as a[0], a_0 or a0. */
static char *bare_name(const char *name)
{
    char *bare = g_strdup(name), *end = bare;
    for (; *name; name++)
        if (!strchr("[]_", *name))
            *end++ = *name;
    *end = '\0';
    return bare;
}

static struct port_index index_ports(const struct ports *ports, struct side side)
{
    const struct port_index index = {g_hash_table_new(g_str_hash, g_str_equal),
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (unsigned port = side.end; port-- > side.first;) {
        const char *name = ports_name(ports, port);
        if (!name)
            continue;
        g_hash_table_insert(index.exact, (char *)name, GUINT_TO_POINTER(port + 1));
        char *bare = bare_name(name);
        const bool repeats = g_hash_table_contains(index.respelled, bare);
        g_hash_table_insert(index.respelled, bare, GUINT_TO_POINTER(repeats ? 0 : port + 1));
    }
    return index;
}

static void port_index_free(struct port_index *index)
{
    g_hash_table_unref(index->exact);
    g_hash_table_unref(index->respelled);
}

/* The port with that name or, if there is none, the only one with another spelling of it. */
static bool find_port(const struct port_index *index, const char *name, unsigned *port)
{
    g_autofree char *bare = bare_name(name);
    const void *found = g_hash_table_lookup(index->exact, name);
    if (!found)
        found = g_hash_table_lookup(index->respelled, bare);
    *port = GPOINTER_TO_UINT(found) - 1;
    return found != NULL;
}

/* `place` gets, for each of the circuit's ports, the table's. */
static bool place_by_name(const struct ports *circuit, const struct ports *table, struct side side,
                          unsigned *place, struct error *err)
{
    g_autofree bool *taken = allocate(side.end, sizeof *taken);
    struct port_index index = index_ports(table, side);
    bool ok = true;
    for (unsigned port = side.first; ok && port < side.end; port++) {
        const char *name = ports_name(circuit, port);
        if (!name)
            ok = refuse(err, "the circuit's %s %u has no name", side.kind, port - side.first);
        else if (!find_port(&index, name, &place[port]))
            ok = refuse(err, "the table has no %s named '%s'", side.kind, name);
        else if (taken[place[port]])
            ok = refuse(err, "two of the circuit's %ss stand for the table's '%s'", side.kind,
                        ports_name(table, place[port]));
        else
            taken[place[port]] = true;
    }
    port_index_free(&index);
    return ok;
}

static void place_in_order(struct side side, bool reversed, unsigned *place)
{
    for (unsigned port = side.first; port < side.end; port++)
        place[port] = reversed ? side.first + side.end - 1 - port : port;
}

static uint32_t moved_literal(const struct circuit *circuit, const unsigned *place,
                              uint32_t literal)
{
    const uint32_t node = literal / 2;
    const bool is_input = node && node < circuit_first_gate(circuit);
    return is_input ? input_literal(place[node - 1]) | (literal & 1) : literal;
}

static uint32_t moved_node(const struct network *network, const unsigned *place, uint32_t node)
{
    return node && node < network_first_cell(network) ? place[node - 1] + 1 : node;
}

static struct network move_network_ports(const struct network *network, const unsigned *place)
{
    const uint32_t inputs = network->num_inputs;
    struct network moved = network_copy(network);
    for (uint32_t i = 0; i < moved.num_cells; i++)
        for (unsigned k = 0; k < moved.cells[i].num_operands; k++)
            moved.cells[i].operands[k] = moved_node(network, place, moved.cells[i].operands[k]);
    for (uint32_t output = 0; output < network->num_outputs; output++) {
        const uint32_t literal = network->outputs[output];
        moved.outputs[place[inputs + output] - inputs] =
            (2 * moved_node(network, place, literal / 2)) + (literal & 1);
    }
    return moved;
}

static struct circuit move_ports(const struct circuit *circuit, const unsigned *place)
{
    const unsigned inputs = circuit->ports.num_inputs, outputs = circuit->ports.num_outputs;
    struct circuit moved = circuit_new(inputs, outputs);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        circuit_add(&moved, gate.type, moved_literal(circuit, place, gate.a),
                    moved_literal(circuit, place, gate.b));
    }
    for (unsigned output = 0; output < outputs; output++)
        moved.outputs[place[inputs + output] - inputs] =
            moved_literal(circuit, place, circuit->outputs[output]);
    for (unsigned port = 0; port < inputs + outputs; port++)
        if (ports_name(&circuit->ports, port))
            ports_set_name(&moved.ports, place[port], ports_name(&circuit->ports, port));
    if (circuit->network)
        circuit_attach_network(&moved, move_network_ports(circuit->network, place));
    return moved;
}

bool match_ports(const struct circuit *circuit, const struct ports *table,
                 enum port_matching matching, struct circuit *matched, struct error *err)
{
    const struct ports *own = &circuit->ports;
    const struct side inputs = {"input", 0, own->num_inputs};
    const struct side outputs = {"output", inputs.end, inputs.end + own->num_outputs};
    g_autofree unsigned *place = allocate(outputs.end, sizeof *place);
    place_in_order(inputs, matching == MATCH_REVERSED || matching == MATCH_REVERSED_INPUTS, place);
    place_in_order(outputs, matching == MATCH_REVERSED || matching == MATCH_REVERSED_OUTPUTS,
                   place);
    if (matching == MATCH_NAME && !(place_by_name(own, table, inputs, place, err) &&
                                    place_by_name(own, table, outputs, place, err)))
        return fail_context(err, "--match-ports name");
    *matched = move_ports(circuit, place);
    return true;
}

char *suggest_matching(const struct circuit *circuit, const char *path, const struct table *table,
                       const struct goal *goal, enum port_matching tried,
                       const struct deadline *deadline, struct warner warner)
{
    static const char *const ways[NUM_MATCHINGS] = {
        [MATCH_POSITION] = "its ports matched by position",
        [MATCH_NAME] = "its ports matched by name",
        [MATCH_REVERSED] = "its inputs and its outputs reversed",
        [MATCH_REVERSED_INPUTS] = "its inputs reversed",
        [MATCH_REVERSED_OUTPUTS] = "its outputs reversed"};
    for (enum port_matching matching = MATCH_POSITION; matching < NUM_MATCHINGS; matching++) {
        struct circuit matched = {0};
        struct error no_such_names;
        const bool fits = matching != tried &&
                          match_ports(circuit, &table->ports, matching, &matched, &no_such_names) &&
                          circuit_is_within(&matched, table, goal, deadline);
        circuit_free(&matched);
        if (!fits)
            continue;
        char *word = option_choice_text(OPTION_MATCH_PORTS, matching);
        warner_say(warner, "'%s' is wrong with %s, but fits with %s: give --match-ports %s", path,
                   ways[tried], ways[matching], word);
        return word;
    }
    return NULL;
}

void warn_of_moved_port(const struct ports *circuit, const struct ports *table,
                        struct warner warner)
{
    const unsigned count = table->num_inputs + table->num_outputs;
    struct port_index index = index_ports(table, (struct side){"port", 0, count});
    for (unsigned port = 0; port < MIN(count, circuit->num_inputs + circuit->num_outputs); port++) {
        const char *name = ports_name(circuit, port);
        if (!name || g_strcmp0(name, ports_name(table, port)) == 0)
            continue;
        const unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(index.exact, name));
        if (found) {
            warner_say(
                warner,
                "ports are matched by position, but '%s' is port %u of the circuit and port %u "
                "of the table",
                name, port, found - 1);
            break;
        }
    }
    port_index_free(&index);
}
