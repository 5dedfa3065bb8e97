#include "logic.h"

#include "frontends/blif/blifparse.h"
#include "kernel/utils.h"

#include <algorithm>
#include <numeric>
#include <regex>
#include <sstream>

USING_YOSYS_NAMESPACE

namespace evogate_pass
{
namespace
{

constexpr int most_lut_inputs = 12;

// Bit r of a function is its value where pin k is bit k of r.
struct Gate {
    const char *type, *pins;
    unsigned function;
};

const Gate gates[] = {
    {"$_BUF_", "A", 0x2},       {"$_NOT_", "A", 0x1},     {"$_AND_", "AB", 0x8},
    {"$_NAND_", "AB", 0x7},     {"$_OR_", "AB", 0xe},     {"$_NOR_", "AB", 0x1},
    {"$_XOR_", "AB", 0x6},      {"$_XNOR_", "AB", 0x9},   {"$_ANDNOT_", "AB", 0x2},
    {"$_ORNOT_", "AB", 0xb},    {"$_MUX_", "ABS", 0xca},  {"$_NMUX_", "ABS", 0x35},
    {"$_AOI3_", "ABC", 0x07},   {"$_OAI3_", "ABC", 0x1f}, {"$_AOI4_", "ABCD", 0x0777},
    {"$_OAI4_", "ABCD", 0x111f}};

IdString pin_name(char letter)
{
    return std::string{'\\', letter};
}

const Gate *gate_of(const Cell *cell)
{
    for (const Gate &gate : gates)
        if (cell->type == gate.type)
            return &gate;
    return nullptr;
}

bool is_logic(const Cell *cell)
{
    return gate_of(cell) ||
           (cell->type == ID($lut) && GetSize(cell->getPort(ID::A)) <= most_lut_inputs);
}

SigSpec operands_of(const Cell *cell)
{
    const Gate *gate = gate_of(cell);
    if (!gate)
        return cell->getPort(ID::A);
    SigSpec operands;
    for (const char *pin = gate->pins; *pin; pin++)
        operands.append(cell->getPort(pin_name(*pin)));
    return operands;
}

// `tribuf` has yet to make such a cell a three-state driver.
bool reads_z(const SigSpec &operands)
{
    const std::vector<SigBit> &bits = operands.bits();
    return std::count(bits.begin(), bits.end(), SigBit(State::Sz)) > 0;
}

bool value_of(const Cell *cell, int row)
{
    if (const Gate *gate = gate_of(cell))
        return gate->function >> row & 1;
    const Const &table = cell->getParam(ID::LUT);
    return row < GetSize(table) && table[row] == State::S1;
}

// Whether the LUT is this gate, with the gate's pin k on its operand order[k].
bool is_gate(const Cell *lut, const Gate &gate, const std::vector<int> &order)
{
    for (int row = 0; row < 1 << GetSize(order); row++) {
        int pins = 0;
        for (int pin = 0; pin < GetSize(order); pin++)
            pins |= (row >> order[pin] & 1) << pin;
        if (value_of(lut, row) != bool(gate.function >> pins & 1))
            return false;
    }
    return true;
}

bool add_gate(Module *module, const Cell *lut, const SigSpec &operands, const SigSpec &result)
{
    std::vector<int> order(GetSize(operands));
    std::iota(order.begin(), order.end(), 0);
    for (const Gate &gate : gates) {
        if (strlen(gate.pins) != order.size())
            continue;
        do {
            if (!is_gate(lut, gate, order))
                continue;
            Cell *cell = module->addCell(NEW_ID, gate.type);
            for (int pin = 0; pin < GetSize(order); pin++)
                cell->setPort(pin_name(gate.pins[pin]), operands[order[pin]]);
            cell->setPort(ID::Y, result);
            return true;
        } while (std::next_permutation(order.begin(), order.end()));
    }
    return false;
}

// A library's flip-flops are known only by their names.
bool is_flip_flop(const Cell *cell)
{
    static const std::regex names("dff|latch|flop|__s?e?df", std::regex::icase);
    const Module *definition = cell->module->design->module(cell->type);
    return RTLIL::builtin_ff_cell_types().count(cell->type) ||
           ((!definition || definition->get_blackbox_attribute()) &&
            std::regex_search(cell->type.str(), names));
}

bool is_instantiated(const Module *module)
{
    for (Module *parent : module->design->modules())
        for (const Cell *cell : parent->cells())
            if (cell->type == module->name)
                return true;
    return false;
}

Nets names_among(const SigPool &bits, const idict<SigBit> &ports, const char *stem)
{
    Nets names;
    for (int n = 0; n < GetSize(ports); n++)
        if (bits.check(ports[n]))
            names.insert(stem + std::to_string(n));
    return names;
}

// ABC's .short is Yosys's .conn.
std::string in_yosys_dialect(std::string blif)
{
    const std::string theirs = "\n.short ", ours = "\n.conn  ";
    for (size_t at = 0; (at = blif.find(theirs, at)) != std::string::npos;)
        blif.replace(at, theirs.size(), ours);
    return blif;
}

} // namespace

Logic::Logic(Module *module_) : module(module_), sigmap(module_)
{
    choose_cells();
    find_ports();
}

void Logic::choose_cells()
{
    dict<SigBit, Cell *> drivers;
    std::vector<Cell *> candidates;
    for (Cell *cell : module->selected_cells()) {
        if (!is_logic(cell) || cell->has_keep_attr() || reads_z(sigmap(operands_of(cell))))
            continue;
        const SigBit result = sigmap(cell->getPort(ID::Y));
        if (!result.wire || !drivers.emplace(result, cell).second)
            log_cmd_error("%s has several drivers in module %s.\n",
                          log_signal(cell->getPort(ID::Y)), log_id(module));
        candidates.push_back(cell);
    }
    TopoSort<Cell *, IdString::compare_ptr_by_name<Cell>> order;
    for (Cell *cell : candidates)
        for (const SigBit &operand : sigmap(operands_of(cell)))
            if (drivers.count(operand))
                order.edge(drivers.at(operand), cell);
    order.sort();
    pool<Cell *> looped;
    for (const auto &loop : order.loops)
        looped.insert(loop.begin(), loop.end());
    if (!looped.empty())
        log_warning("Leaving %d cells of module %s alone, which lie on combinational loops.\n",
                    GetSize(looped), log_id(module));
    for (Cell *cell : candidates)
        if (!looped.count(cell))
            cells.push_back(cell);
}

// Any connection of another cell counts as a use, since an unknown cell's pins have no direction.
void Logic::find_ports()
{
    const pool<Cell *> taken(cells.begin(), cells.end());
    SigPool used, driven;
    const bool has_parent = is_instantiated(module);
    for (Wire *wire : module->wires()) {
        if (wire->port_id || wire->get_bool_attribute(ID::keep))
            used.add(sigmap(wire));
        if (wire->port_input && has_parent)
            fed.add(sigmap(wire));
        if (wire->port_output && has_parent)
            feeding.add(sigmap(wire));
    }
    for (Cell *cell : module->cells()) {
        if (taken.count(cell))
            continue;
        const bool is_clocked = is_flip_flop(cell);
        for (const auto &connection : cell->connections()) {
            used.add(sigmap(connection.second));
            if (!is_clocked && !cell->input(connection.first))
                fed.add(sigmap(connection.second));
            if (!is_clocked && !cell->output(connection.first))
                feeding.add(sigmap(connection.second));
        }
    }
    for (const Cell *cell : cells) {
        const SigBit result = sigmap(cell->getPort(ID::Y));
        driven.add(result);
        if (used.check(result))
            outputs(result);
    }
    for (const Cell *cell : cells)
        for (const SigBit &operand : sigmap(operands_of(cell)))
            if (operand.wire && !driven.check(operand))
                inputs(operand);
}

std::string Logic::to_blif() const
{
    idict<SigBit> inner;
    const auto net = [&](const SigBit &bit) -> std::string {
        if (!bit.wire)
            return bit == State::S1 ? "one" : "zero";
        if (inputs.count(bit))
            return "i" + std::to_string(inputs.at(bit));
        return outputs.count(bit) ? "o" + std::to_string(outputs.at(bit))
                                  : "n" + std::to_string(inner(bit));
    };
    std::string text = ".model logic\n.inputs";
    for (const SigBit &bit : inputs)
        text += " " + net(bit);
    text += "\n.outputs";
    for (const SigBit &bit : outputs)
        text += " " + net(bit);
    text += "\n.names zero\n.names one\n1\n";
    for (const Cell *cell : cells) {
        const SigSpec operands = sigmap(operands_of(cell));
        text += ".names";
        for (const SigBit &operand : operands)
            text += " " + net(operand);
        text += " " + net(sigmap(cell->getPort(ID::Y))) + "\n";
        for (int row = 0; row < 1 << GetSize(operands); row++) {
            if (!value_of(cell, row))
                continue;
            for (int pin = 0; pin < GetSize(operands); pin++)
                text += "01"[row >> pin & 1];
            text += " 1\n";
        }
    }
    return text + ".end\n";
}

Nets Logic::open_inputs() const
{
    return names_among(fed, inputs, "i");
}

Nets Logic::open_outputs() const
{
    return names_among(feeding, outputs, "o");
}

size_t Logic::replace_with(const std::string &blif, bool as_luts)
{
    Design parsed;
    std::istringstream stream(in_yosys_dialect(blif));
    parse_blif(&parsed, stream, IdString());
    Module *found = *parsed.modules().begin();

    dict<SigBit, SigBit> homes;
    for (int n = 0; n < GetSize(inputs); n++)
        homes[found->wire("\\i" + std::to_string(n))] = inputs[n];
    for (int n = 0; n < GetSize(outputs); n++)
        homes[found->wire("\\o" + std::to_string(n))] = outputs[n];
    const auto home = [&](SigSpec signal) {
        for (SigBit &bit : signal) {
            if (bit.wire && !homes.count(bit))
                homes[bit] = module->addWire(NEW_ID);
            bit = bit.wire ? homes.at(bit) : bit;
        }
        return signal;
    };

    for (Cell *cell : cells)
        module->remove(cell);
    cells.clear();
    for (const SigSig &connection : found->connections())
        module->connect(home(connection.first), home(connection.second));
    size_t added = 0;
    for (const Cell *cell : found->cells()) {
        const bool is_lut = cell->type == ID($lut);
        if (is_lut && is_gate(cell, gates[0], {0}) && GetSize(operands_of(cell)) == 1) {
            module->connect(home(cell->getPort(ID::Y)), home(operands_of(cell)));
            continue;
        }
        if (cell->type.in(ID(_const0_), ID(_const1_))) { // where a library has no such cells
            module->connect(home(cell->getPort(ID(z))), SigSpec(cell->type == ID(_const1_)));
            continue;
        }
        added++;
        if (is_lut && !as_luts &&
            add_gate(module, cell, home(operands_of(cell)), home(cell->getPort(ID::Y))))
            continue;
        Cell *copy = module->addCell(NEW_ID, cell->type);
        copy->parameters = cell->parameters;
        for (const auto &connection : cell->connections())
            copy->setPort(connection.first, home(connection.second));
    }
    return added;
}

} // namespace evogate_pass
