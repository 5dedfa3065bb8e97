#include "io/circuits/latches.h"

#include "core/memory.h"

static const struct latch_kind kinds[] = {
    {"$_FF_", NULL, NULL, true},      {"$_DFF_P_", "re", "C", true},
    {"$_DFF_N_", "fe", "C", true},    {"$_DLATCH_P_", "ah", "E", true},
    {"$_DLATCH_N_", "al", "E", true}, {"asynchronous latch", "as", "E", false}};

const struct latch_kind *latch_kind_named(const char *word)
{
    for (size_t k = 0; k < COUNT_OF(kinds); k++)
        if (g_strcmp0(word, kinds[k].word) == 0)
            return &kinds[k];
    return NULL;
}

static const struct latch_kind *kind_of_cell(const struct frame *frame,
                                             const struct frame_cell *cell)
{
    for (uint32_t k = 0; cell->form != FORM_LATCH && k < cell->num_properties; k++)
        if (frame_property_at(frame, cell, k)->is_parameter)
            return NULL;
    for (size_t k = 0; cell->origin == CELL_FLIP_FLOP && k < COUNT_OF(kinds); k++)
        if (g_str_equal(cell->type, kinds[k].type))
            return &kinds[k];
    return NULL;
}

void frame_add_latch(struct frame *frame)
{
    frame_add_cell(frame, latch_kind_named(NULL)->type, NULL, FORM_LATCH, CELL_FLIP_FLOP);
}

struct latch latch_of_cell(const struct frame *frame, const struct frame_cell *cell)
{
    struct latch latch = {kind_of_cell(frame, cell), NO_PORT, NO_PORT, NO_PORT};
    for (uint32_t p = 0; latch.kind && p < cell->num_pins; p++) {
        const struct frame_pin *pin = frame_pin_at(frame, cell, p);
        if (pin->width != 1)
            return (struct latch){0};
        const struct terminal *terminal = frame_terminal_at(frame, pin, 0);
        if (g_str_equal(pin->name, "D"))
            latch.data = terminal->output;
        else if (g_str_equal(pin->name, "Q"))
            latch.state = terminal->input;
        else if (g_strcmp0(pin->name, latch.kind->clock) == 0)
            latch.clock = terminal->output;
        else
            return (struct latch){0};
    }
    return latch.data == NO_PORT || latch.state == NO_PORT ? (struct latch){0} : latch;
}

/* As every reader leaves them. */
static bool are_in_order(const struct frame *frame)
{
    for (uint32_t c = 0; c < frame->cells->len; c++)
        if (latch_of_cell(frame, frame_cell_at(frame, c)).state != frame->real_inputs + c)
            return false;
    return frame->initial->len == frame->cells->len;
}

bool latches_need_no_clock(const struct frame *frame, const char *format, struct error *err)
{
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct frame_cell *cell = frame_cell_at(frame, c);
        if (!latch_of_cell(frame, cell).kind)
            return refuse(err,
                          "%s has only plain flip-flops, and no cell '%s'; write BLIF or "
                          "Verilog%s",
                          format, cell->type,
                          cell->origin == CELL_FLIP_FLOP ? ", or run 'dffunmap' in Yosys first"
                                                         : "");
    }
    return frame->cells->len == 0 || (frame->has_one_clock && are_in_order(frame)) ||
           refuse(err,
                  "%s has only flip-flops on the rising edge of one input that serves as nothing "
                  "else, and this design has others; write BLIF or Verilog",
                  format);
}
