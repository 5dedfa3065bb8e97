#include "run/port_matching.h"

#include "core/score.h"
#include "run/options.h"

#include <glib.h>
#include <string.h>

/* The inputs, or the outputs. */
struct side {
    const char *kind;
    unsigned first, end;
};

/* Formats spell a bit of a vector as a[0], a_0 or a0. */
static bool same_but_for_spelling(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, "[]_");
        b += strspn(b, "[]_");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* The one port with that name or, if there is none, with another spelling of it; or `side.end`. */
static unsigned port_named(const struct ports *ports, struct side side, const char *name)
{
    unsigned alike = side.end, count = 0;
    for (unsigned port = side.first; port < side.end; port++) {
        const char *own = ports_name(ports, port);
        if (own && strcmp(own, name) == 0)
            return port;
        if (own && same_but_for_spelling(own, name)) {
            alike = port;
            count++;
        }
    }
    return count == 1 ? alike : side.end;
}

/* `place` gets, for each of the circuit's ports, the table's. */
static bool place_by_name(const struct ports *circuit, const struct ports *table, struct side side,
                          unsigned *place, struct error *err)
{
    bool taken[MAX_INPUTS + MAX_OUTPUTS] = {false};
    for (unsigned port = side.first; port < side.end; port++) {
        const char *name = ports_name(circuit, port);
        if (!name)
            return refuse(err, "the circuit's %s %u has no name", side.kind, port - side.first);
        place[port] = port_named(table, side, name);
        if (place[port] == side.end)
            return refuse(err, "the table has no %s named '%s'", side.kind, name);
        if (taken[place[port]])
            return refuse(err, "two of the circuit's %ss stand for the table's '%s'", side.kind,
                          ports_name(table, place[port]));
        taken[place[port]] = true;
    }
    return true;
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
    return moved;
}

bool match_ports(const struct circuit *circuit, const struct ports *table,
                 enum port_matching matching, struct circuit *matched, struct error *err)
{
    const struct ports *own = &circuit->ports;
    const struct side inputs = {"input", 0, own->num_inputs};
    const struct side outputs = {"output", inputs.end, inputs.end + own->num_outputs};
    unsigned place[MAX_INPUTS + MAX_OUTPUTS] = {0};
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
    for (unsigned port = 0; port < MIN(count, circuit->num_inputs + circuit->num_outputs); port++) {
        const char *name = ports_name(circuit, port);
        if (!name || g_strcmp0(name, ports_name(table, port)) == 0)
            continue;
        for (unsigned other = 0; other < count; other++)
            if (g_strcmp0(name, ports_name(table, other)) == 0) {
                warner_say(
                    warner,
                    "ports are matched by position, but '%s' is port %u of the circuit and port %u "
                    "of the table",
                    name, port, other);
                return;
            }
    }
}
