#include "io/circuits/blif_cells.h"

#include "io/circuits/latches.h"
#include "io/circuits/property_values.h"

#include <string.h>

/* A .subckt stays one, even where a .latch could say the same. */
static struct latch latch_to_write(const struct frame *frame, const struct frame_cell *cell)
{
    const bool may_be_latch = cell->form == FORM_LATCH || cell->form == FORM_INSTANCE;
    return may_be_latch ? latch_of_cell(frame, cell) : (struct latch){0};
}

static bool has_initial_value(const struct frame *frame, const struct frame_pin *pin)
{
    for (uint32_t bit = 0; bit < pin->width; bit++) {
        const uint32_t input = frame_terminal_at(frame, pin, bit)->input;
        if (input != NO_PORT && frame_initial(frame, input))
            return true;
    }
    return false;
}

static bool check_subcircuit(const struct frame *frame, const struct frame_cell *cell,
                             const struct name_rules *rules, struct error *err)
{
    if (cell->origin == CELL_BEHAVIOURAL)
        return refuse(err, "BLIF cannot hold the behavioural module '%s'; write Verilog",
                      cell->type);
    if (!name_is_legal(cell->type, rules))
        return refuse(err, "BLIF cannot have a cell named '%s'", cell->type);
    for (uint32_t p = 0; p < cell->num_pins; p++) {
        const struct frame_pin *pin = frame_pin_at(frame, cell, p);
        if (!*pin->name)
            return refuse(err,
                          "BLIF connects pins by name, and those of '%s' are given by "
                          "position; write Verilog",
                          cell->type);
        if (!name_is_legal(pin->name, rules) || strchr(pin->name + 1, '='))
            return refuse(err, "BLIF cannot have the pin '%s' of cell '%s'", pin->name, cell->type);
        if (has_initial_value(frame, pin))
            return refuse(err,
                          "BLIF has initial values only for a .latch, and a '%s' has one; write "
                          "Verilog, or run 'dffunmap' in Yosys first",
                          cell->type);
    }
    return true;
}

static bool check_properties(const struct frame *frame, const struct frame_cell *cell,
                             const struct name_rules *rules, struct error *err)
{
    for (uint32_t k = 0; k < cell->num_properties; k++) {
        const struct property *property = frame_property_at(frame, cell, k);
        g_autofree char *value = property_in_blif(frame, property);
        if (!value || !name_is_legal(property->name, rules))
            return refuse(err,
                          "BLIF cannot have '%s' = %.60s, of cell '%s'; it takes only named "
                          "strings and whole numbers from 0. Write Verilog",
                          property->name, property->value, cell->type);
    }
    return true;
}

bool blif_check_cells(const struct frame *frame, const struct name_rules *rules, struct error *err)
{
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct frame_cell *cell = frame_cell_at(frame, c);
        if (!check_properties(frame, cell, rules, err) ||
            (!latch_to_write(frame, cell).kind && !check_subcircuit(frame, cell, rules, err)))
            return false;
    }
    return true;
}

static void write_latch(const struct listing *listing, struct latch latch)
{
    fprintf(listing->stream, ".latch %s %s", listing_cell_input(listing, latch.data),
            listing_cell_output(listing, latch.state));
    if (latch.kind->word)
        fprintf(listing->stream, " %s %s", latch.kind->word,
                latch.clock == NO_PORT ? "NIL" : listing_cell_input(listing, latch.clock));
    if (frame_initial(listing->frame, latch.state))
        fprintf(listing->stream, " %c", frame_initial(listing->frame, latch.state));
    fputc('\n', listing->stream);
}

static void write_subcircuit(const struct listing *listing, const struct frame_cell *cell)
{
    FILE *stream = listing->stream;
    fprintf(stream, "%s %s", cell->form == FORM_GATE ? ".gate" : ".subckt", cell->type);
    for (uint32_t p = 0; p < cell->num_pins; p++) {
        const struct frame_pin *pin = frame_pin_at(listing->frame, cell, p);
        for (uint32_t bit = 0; bit < pin->width; bit++) {
            fprintf(stream, " %s", pin->name);
            if (pin->width > 1)
                fprintf(stream, "[%u]", bit);
            fprintf(stream, "=%s",
                    listing_terminal(listing, *frame_terminal_at(listing->frame, pin, bit)));
        }
    }
    fputc('\n', stream);
}

static void describe_cell(const struct listing *listing, const struct frame_cell *cell,
                          const struct name_rules *rules)
{
    if (*cell->name) {
        g_autofree char *name = name_made_legal(cell->name, rules);
        fprintf(listing->stream, ".cname %s\n", name);
    }
    for (uint32_t k = 0; k < cell->num_properties; k++) {
        const struct property *property = frame_property_at(listing->frame, cell, k);
        g_autofree char *value = property_in_blif(listing->frame, property);
        fprintf(listing->stream, "%s %s %s\n", property->is_parameter ? ".param" : ".attr",
                property->name, value);
    }
}

void blif_write_cells(const struct listing *listing, const struct name_rules *rules)
{
    for (uint32_t c = 0; c < frame_cells(listing->frame); c++) {
        const struct frame_cell *cell = frame_cell_at(listing->frame, c);
        const struct latch latch = latch_to_write(listing->frame, cell);
        if (latch.kind)
            write_latch(listing, latch);
        else
            write_subcircuit(listing, cell);
        describe_cell(listing, cell, rules);
    }
}
