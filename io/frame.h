/* A frame is all of a netlist that is not combinational logic: the model's name, the exact ports,
 * and the flip-flops, latches and unknown cells. The logic is a circuit whose inputs are the real
 * ones and then the cells' outputs, and whose outputs are the real ones and then the cells' inputs.
 * Any circuit with the same numbers of ports can be written in the frame; frame_fits_format, in
 * formats.h, says to which files. */
#pragma once
#include "core/error.h"
#include "core/ports.h"

#include <glib.h>
#include <stdint.h>

#define NO_PORT UINT32_MAX
#define INITIAL_FREE '2'

/* A port or a wire, as Verilog declares it. Its bits run from `right` to `left`. */
struct frame_signal {
    const char *name;
    int32_t left, right;
    bool is_vector, is_signed, is_output;
};

enum cell_form { FORM_INSTANCE, FORM_SUBCKT, FORM_GATE, FORM_LATCH, NUM_CELL_FORMS };

/* What tells a cell's outputs from its inputs. */
enum cell_origin {
    CELL_UNDEFINED,   /* only the nets around it */
    CELL_BLACKBOX,    /* a declaration in frame.definitions, if that is BLIF */
    CELL_BEHAVIOURAL, /* nothing, and it needs its Verilog in frame.definitions */
    CELL_FLIP_FLOP,   /* it is one of Yosys's, or a latch of latches.h */
    NUM_CELL_ORIGINS
};

struct frame_cell {
    const char *type, *name; /* the name may be empty */
    enum cell_form form;
    enum cell_origin origin;
    uint32_t first_pin, num_pins, first_property, num_properties;
};

struct frame_pin {
    const char *name; /* empty if it is connected by position */
    uint32_t first_terminal, width;
};

/* One bit of a pin. A cell's output has an `input` of the circuit, and its input has an `output`.
 * Where several undefined cells share a net that no logic drives, which of them does is unknown.
 * They stay on that net, and have both, the output only so that netlists can be compared. */
struct terminal {
    uint32_t input, output; /* or NO_PORT */
};

/* A parameter or an attribute. The value is spelt as in the file, and may be empty. */
struct property {
    const char *name, *value;
    bool is_parameter;
};

struct frame {
    bool is_verilog;         /* else the definitions and the properties are BLIF's */
    bool has_one_clock;      /* every cell is a latch on the same clock, which can go unsaid */
    const char *model;       /* may be empty */
    const char *definitions; /* of cells, as text for the end of the file */
    struct ports ports;      /* the circuit's */
    uint32_t real_inputs, real_outputs;
    GArray *header;  /* frame_signal: the ports of a Verilog module, in order */
    GArray *vectors; /* frame_signal: the wires of which cells drive a part */
    GArray *cells, *pins, *terminals, *properties;
    GArray *initial;   /* char, for each input past the real ones: '0' to '3' as in BLIF, or 0 */
    size_t first_line; /* of the first cell, for messages; 0 if unknown */
    GStringChunk *texts;
};

void frame_free(struct frame *frame); /* takes NULL */
/* How many flip-flops, latches and unknown cells pass through; 0 for NULL. */
size_t frame_cells(const struct frame *frame);

/* A versioned string of bytes, for checkpoints; free it. */
void *frame_pack(const struct frame *frame, size_t *size);
/* Refuses bytes that are damaged, or that are not for a circuit with so many ports. */
bool frame_unpack(struct frame **frame, const void *bytes, size_t size, const struct ports *ports,
                  struct error *err);

/* The rest serves the readers and the writers. */

struct frame *frame_new(void);
/* A copy that lasts as long as the frame; "" for NULL. */
const char *frame_keep(struct frame *frame, const char *text);
/* Each adds to the latest cell or pin. */
void frame_add_cell(struct frame *frame, const char *type, const char *name, enum cell_form form,
                    enum cell_origin origin);
void frame_add_pin(struct frame *frame, const char *name);
void frame_add_terminal(struct frame *frame, struct terminal terminal);
void frame_add_property(struct frame *frame, struct property property);
/* Comes last. Names the outputs that cells read, as "q.D" for pin D of the cell that drives q, and
 * keeps a copy of the ports. */
void frame_close(struct frame *frame, struct ports *ports);
/* A closed frame with no cells. */
struct frame *frame_of_ports(const struct ports *ports);

/* The cell's instance name, or else one made of its type and its place; g_free it. */
char *frame_cell_name(const struct frame *frame, uint32_t cell);

static inline struct frame_cell *frame_cell_at(const struct frame *frame, uint32_t k)
{
    return &g_array_index(frame->cells, struct frame_cell, k);
}

static inline struct frame_pin *frame_pin_at(const struct frame *frame,
                                             const struct frame_cell *cell, uint32_t k)
{
    return &g_array_index(frame->pins, struct frame_pin, cell->first_pin + k);
}

static inline struct terminal *frame_terminal_at(const struct frame *frame,
                                                 const struct frame_pin *pin, uint32_t bit)
{
    return &g_array_index(frame->terminals, struct terminal, pin->first_terminal + bit);
}

static inline struct property *frame_property_at(const struct frame *frame,
                                                 const struct frame_cell *cell, uint32_t k)
{
    return &g_array_index(frame->properties, struct property, cell->first_property + k);
}

static inline char frame_initial(const struct frame *frame, uint32_t input)
{
    return g_array_index(frame->initial, char, input - frame->real_inputs);
}

static inline bool initial_is_known(char initial)
{
    return initial == '0' || initial == '1';
}

static inline uint32_t signal_width(const struct frame_signal *signal)
{
    return (uint32_t)ABS((int64_t)signal->left - signal->right) + 1;
}
