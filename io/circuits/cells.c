#include "io/circuits/cells.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/truth_words.h"

/* Until the last step every gate is an AND or an XOR with inversions around it. Wire numbers are
 * then the circuit's node numbers plus one. */
struct draft {
    bool is_xor, inverted;
    bool merged;      /* into the one gate that reads it */
    bool flipped;     /* its wire carries the opposite of the circuit's node */
    uint32_t readers; /* gates and outputs */
    uint32_t fanin;   /* with the gates merged into it */
    uint32_t inverted_operands;
    uint32_t wire;     /* among the finished cells */
    uint32_t inverter; /* the wire of the opposite value, or 0 */
    struct operand operands[2];
    unsigned num_operands;
};

static struct operand operand_of(uint32_t literal, bool inverted)
{
    if (literal < 2)
        return (struct operand){literal, inverted};
    return (struct operand){literal / 2 + 1, (literal & 1) != inverted};
}

static struct draft draft_of(struct gate gate)
{
    /* The form of the type alone, so that a constant operand is not mistaken for an inversion. */
    const struct gate_form form = gate_form((struct gate){.type = gate.type});
    return (struct draft){.is_xor = form.is_xor,
                          .inverted = form.inverted,
                          .operands = {operand_of(gate.a, form.a), operand_of(gate.b, form.b)},
                          .num_operands = gate.type == GATE_NOT ? 1 : 2};
}

/* Drafts for all wires; those of constants and inputs have no operands. Dead gates read nothing. */
static struct draft *draft_circuit(const struct circuit *circuit, uint32_t first_cell)
{
    struct draft *drafts = allocate(first_cell + circuit->num_gates, sizeof *drafts);
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        drafts[first_cell + g] = draft_of(circuit->gates[g]);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        drafts[operand_of(circuit->outputs[output], false).wire].readers++;
    for (uint32_t wire = first_cell + circuit->num_gates; wire-- > first_cell;)
        for (unsigned k = 0; drafts[wire].readers > 0 && k < drafts[wire].num_operands; k++)
            drafts[drafts[wire].operands[k].wire].readers++;
    return drafts;
}

/* A gate that the outputs want only inverted computes that, which saves an inverter. */
static void flip_for_outputs(const struct circuit *circuit, struct draft *drafts)
{
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        struct draft *draft = &drafts[operand_of(circuit->outputs[output], false).wire];
        draft->flipped = draft->num_operands > 0;
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        const struct operand source = operand_of(circuit->outputs[output], false);
        drafts[source.wire].flipped &= source.inverted;
    }
}

static bool can_merge(const struct draft *parent, struct operand edge, const struct draft *child,
                      struct fanin_limits limits)
{
    if (parent->num_operands != 2 || child->num_operands != 2 || child->readers != 1 ||
        child->is_xor != parent->is_xor)
        return false;
    const uint32_t fanin = parent->fanin + child->fanin - 1;
    if (parent->is_xor)
        return fanin <= limits.parity;
    return edge.inverted == child->inverted && fanin <= limits.and_or;
}

static uint32_t inverted_after_merge(const struct draft *parent, struct operand edge,
                                     const struct draft *child)
{
    return parent->inverted_operands - edge.inverted + child->inverted_operands;
}

static void merge_children(struct draft *drafts, struct draft *parent, struct fanin_limits limits)
{
    parent->fanin = parent->num_operands;
    for (unsigned k = 0; k < parent->num_operands; k++)
        parent->inverted_operands += parent->operands[k].inverted;
    for (unsigned k = 0; k < parent->num_operands; k++) {
        const struct operand edge = parent->operands[k];
        struct draft *child = &drafts[edge.wire];
        if (!can_merge(parent, edge, child, limits))
            continue;
        const uint32_t fanin = parent->fanin + child->fanin - 1;
        const uint32_t inverted = inverted_after_merge(parent, edge, child);
        if (limits.unmixed && !parent->is_xor && inverted != 0 && inverted != fanin)
            continue;
        child->merged = true;
        parent->fanin = fanin;
        parent->inverted_operands = inverted;
    }
}

/* Appends the operands of a gate and of those merged into it. Returns whether the edges inside an
 * XOR tree invert it. */
static bool gather_operands(struct cells *cells, const struct draft *drafts, uint32_t root,
                            GArray *stack)
{
    bool inverted = false;
    for (unsigned k = drafts[root].num_operands; k-- > 0;)
        g_array_append_val(stack, drafts[root].operands[k]);
    while (stack->len > 0) {
        const struct operand edge = g_array_index(stack, struct operand, stack->len - 1);
        const struct draft *child = &drafts[edge.wire];
        g_array_set_size(stack, stack->len - 1);
        if (child->merged) {
            inverted ^= edge.inverted != child->inverted;
            g_array_append_val(stack, child->operands[1]);
            g_array_append_val(stack, child->operands[0]);
        } else {
            const struct operand operand = {child->wire, edge.inverted != child->flipped};
            g_array_append_val(cells->operands, operand);
        }
    }
    return inverted;
}

/* De Morgan's laws choose the form that struct listed_cell promises. */
static void simplify_inversions(struct listed_cell *cell, struct operand *operands)
{
    uint32_t inverted = 0;
    for (uint32_t k = 0; k < cell->num_operands; k++)
        inverted += operands[k].inverted;
    if (cell->type == GATE_XOR) {
        cell->inverted ^= inverted & 1;
        for (uint32_t k = 0; k < cell->num_operands; k++)
            operands[k].inverted = false;
    } else if (inverted == cell->num_operands || (inverted > 0 && cell->inverted)) {
        cell->type = GATE_OR;
        cell->inverted = !cell->inverted;
        for (uint32_t k = 0; k < cell->num_operands; k++)
            operands[k].inverted = !operands[k].inverted;
    }
    if (cell->num_operands == 2 && operands[0].inverted) {
        const struct operand first = operands[0];
        operands[0] = operands[1];
        operands[1] = first;
    }
}

/* A cell of the operands from `first_operand` on. */
static uint32_t add_cell(struct cells *cells, bool is_xor, bool inverted, uint32_t first_operand)
{
    struct listed_cell cell = {is_xor ? GATE_XOR : GATE_AND, inverted, first_operand,
                               cells->operands->len - first_operand};
    simplify_inversions(&cell, cell_operands(cells, &cell));
    g_array_append_val(cells->cells, cell);
    return cells->num_wires++;
}

static void add_gates(struct cells *cells, struct draft *drafts, uint32_t num_drafts)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(struct operand));
    for (uint32_t wire = 0; wire < cells->first_cell; wire++)
        drafts[wire].wire = wire;
    for (uint32_t d = cells->first_cell; d < num_drafts; d++) {
        struct draft *draft = &drafts[d];
        if (draft->readers == 0 || draft->merged)
            continue;
        const uint32_t first = cells->operands->len;
        const bool inverted = gather_operands(cells, drafts, d, stack) != draft->inverted;
        draft->wire = add_cell(cells, draft->is_xor, inverted != draft->flipped, first);
    }
}

static uint32_t output_wire(struct cells *cells, struct draft *drafts, uint32_t literal)
{
    const struct operand source = operand_of(literal, false);
    struct draft *draft = &drafts[source.wire];
    if (source.inverted == draft->flipped)
        return draft->wire;
    if (!draft->inverter) {
        const struct operand plain = {draft->wire, false};
        g_array_append_val(cells->operands, plain);
        draft->inverter = add_cell(cells, false, true, cells->operands->len - 1);
    }
    return draft->inverter;
}

static struct cells no_cells(const struct circuit *circuit)
{
    const uint32_t first_cell = FIRST_INPUT_WIRE + circuit->ports.num_inputs;
    return (struct cells){.ports = &circuit->ports,
                          .first_cell = first_cell,
                          .num_wires = first_cell,
                          .cells = g_array_new(FALSE, FALSE, sizeof(struct listed_cell)),
                          .operands = g_array_new(FALSE, FALSE, sizeof(struct operand)),
                          .outputs = allocate(circuit->ports.num_outputs, sizeof(uint32_t))};
}

static void find_uses(struct cells *cells)
{
    cells->is_read = allocate(cells->num_wires, sizeof *cells->is_read);
    for (uint32_t k = 0; k < cells->operands->len; k++)
        cells->is_read[g_array_index(cells->operands, struct operand, k).wire] = true;
    cells->is_output = allocate(cells->num_wires, sizeof *cells->is_output);
    for (unsigned output = 0; output < cells->ports->num_outputs; output++)
        cells->is_output[cells->outputs[output]] = true;
}

struct cells cells_from_circuit(const struct circuit *circuit, struct fanin_limits limits)
{
    const uint32_t first_cell = FIRST_INPUT_WIRE + circuit->ports.num_inputs;
    const uint32_t num_drafts = first_cell + circuit->num_gates;
    g_autofree struct draft *drafts = draft_circuit(circuit, first_cell);
    flip_for_outputs(circuit, drafts);
    for (uint32_t d = first_cell; d < num_drafts; d++)
        if (drafts[d].readers > 0)
            merge_children(drafts, &drafts[d], limits);

    struct cells cells = no_cells(circuit);
    add_gates(&cells, drafts, num_drafts);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        cells.outputs[output] = output_wire(&cells, drafts, circuit->outputs[output]);
    find_uses(&cells);
    return cells;
}

static void add_mapped_cell(struct cells *cells, const struct cell *mapped)
{
    /* A constant reads wire 0, so that every cell has an operand. */
    const struct listed_cell cell = {.first_operand = cells->operands->len,
                                     .num_operands = MAX(mapped->num_operands, 1)};
    for (unsigned k = 0; k < cell.num_operands; k++) {
        const struct operand operand = operand_of(2 * mapped->operands[k], false);
        g_array_append_val(cells->operands, operand);
    }
    g_array_append_val(cells->cells, cell);
    cells->num_wires++;
}

struct cells cells_as_mapped(const struct circuit *circuit, struct fanin_limits limits,
                             const struct technology *technology)
{
    const struct network *network = circuit->network;
    if (!network)
        return cells_from_circuit(circuit, limits);
    struct cells cells = no_cells(circuit);
    cells.network = network;
    struct error foreign;
    cells.technology = network_validate(network, technology, &foreign) ? technology : NULL;
    for (uint32_t k = 0; k < network->num_cells; k++)
        add_mapped_cell(&cells, &network->cells[k]);
    for (unsigned output = 0; output < network->num_outputs; output++)
        cells.outputs[output] = operand_of(network->outputs[output], false).wire;
    find_uses(&cells);
    return cells;
}

void cells_free(struct cells *cells)
{
    g_array_unref(cells->cells);
    g_array_unref(cells->operands);
    free(cells->outputs);
    free(cells->is_read);
    free(cells->is_output);
}

const struct cell_type *type_of_wire(const struct cells *cells, uint32_t wire)
{
    if (!cells->technology || cells->technology->lut_inputs)
        return NULL;
    return &cells->technology->types[cells->network->cells[wire - cells->first_cell].type];
}

uint64_t function_of_wire(const struct cells *cells, uint32_t wire)
{
    if (cells->network)
        return cells->network->cells[wire - cells->first_cell].function;
    const struct listed_cell *cell = cell_of_wire(cells, wire);
    uint64_t function = cell->type == GATE_AND ? UINT64_MAX : 0;
    for (unsigned k = 0; k < cell->num_operands; k++) {
        const uint64_t rows = variable_rows(k);
        function =
            gate_apply(cell->type, function, cell_operands(cells, cell)[k].inverted ? ~rows : rows);
    }
    return cell->inverted ? ~function : function;
}

bool cell_is_mixed(const struct cells *cells, const struct listed_cell *cell)
{
    for (uint32_t k = 0; k < cell->num_operands; k++)
        if (cell_operands(cells, cell)[k].inverted)
            return true;
    return false;
}

const char *cell_name(const struct listed_cell *cell)
{
    static const char *const names[][2] = {
        [GATE_AND] = {"AND", "NAND"}, [GATE_OR] = {"OR", "NOR"}, [GATE_XOR] = {"XOR", "XNOR"}};
    if (cell->num_operands == 1)
        return cell->inverted ? "NOT" : "BUFF";
    return names[cell->type][cell->inverted];
}

bool wire_is_used(const struct cells *cells, uint32_t wire)
{
    return cells->is_read[wire] || cells->is_output[wire];
}
