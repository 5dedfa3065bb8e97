#include "io/report/drawing.h"

#include "core/memory.h"
#include "io/port_names.h"
#include "io/report/layout.h"
#include "io/report/markup.h"
#include "io/report/profile.h"

#include <glib.h>
#include <math.h>

enum { GATE_WIDTH = 30, PIN_OFFSET = 6, BUBBLE = 3, MARGIN = 10, LETTER_WIDTH = 8 };
enum { CELL_HEIGHT = 28, CELL_PIN_SPAN = 24 };
enum { LONGEST_LABEL = 16 };
enum { OVERVIEW_WIDTH = 880, OVERVIEW_HEIGHT = 520 };

enum shape { SHAPE_AND, SHAPE_OR, SHAPE_XOR, SHAPE_NOT, NUM_SHAPES };

/* Each outline is GATE_WIDTH wide, and its origin is the middle of its left side. */
static const struct {
    const char *outline, *fill, *colour;
    double pin_x;
} shapes[NUM_SHAPES] = {
    [SHAPE_AND] = {"M0-12H18a12 12 0 0 1 0 24H0z", "#d6e9f5", BLUE, 0},
    [SHAPE_OR] = {"M0-12H8Q23-12 30 0Q23 12 8 12H0Q7 0 0-12z", "#d3efe6", GREEN, 2.5},
    [SHAPE_XOR] = {"M4-12H10Q23-12 30 0Q23 12 10 12H4Q11 0 4-12zM0-12Q7 0 0 12Q7 0 0-12", "#fbeccb",
                   ORANGE, 2.5},
    [SHAPE_NOT] = {"M10-10L30 0L10 10z", "#eeeeee", GREY, 10},
};

static const struct {
    enum shape shape;
    bool inverts_b, inverts_result;
} symbols[NUM_GATE_TYPES] = {
    [GATE_AND] = {SHAPE_AND, false, false}, [GATE_NAND] = {SHAPE_AND, false, true},
    [GATE_ANDN] = {SHAPE_AND, true, false}, [GATE_OR] = {SHAPE_OR, false, false},
    [GATE_NOR] = {SHAPE_OR, false, true},   [GATE_ORN] = {SHAPE_OR, true, false},
    [GATE_XOR] = {SHAPE_XOR, false, false}, [GATE_XNOR] = {SHAPE_XOR, false, true},
    [GATE_NOT] = {SHAPE_NOT, false, true},
};

struct schematic {
    FILE *out;
    const struct circuit *circuit;
    const struct technology *technology;
    char **names;
    struct layout layout;
    double *left, *width; /* of each column */
};

struct point {
    double x, y;
};

static char *shortened(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    if (g_utf8_strlen(valid, -1) <= LONGEST_LABEL)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, LONGEST_LABEL - 1) = '\0';
    return g_strconcat(valid, "…", NULL);
}

static bool is_cell(const struct schematic *schematic, const struct spot *spot)
{
    return spot->kind == SPOT_GATE && schematic->circuit->network;
}

static char *cell_label(const struct cell *cell, const struct technology *technology)
{
    if (technology->lut_inputs)
        return g_strdup_printf("LUT%u", cell->num_operands);
    return shortened(technology->types[cell->type].name);
}

/* NULL for a two-input gate or a wire. The caller frees it. */
static char *label_of(const struct schematic *schematic, const struct spot *spot)
{
    if (is_cell(schematic, spot))
        return cell_label(&schematic->circuit->network->cells[spot->index], schematic->technology);
    if (spot->kind == SPOT_CONSTANT)
        return g_strdup_printf("%u", spot->index);
    if (spot->kind != SPOT_INPUT && spot->kind != SPOT_OUTPUT)
        return NULL;
    const unsigned first = spot->kind == SPOT_INPUT ? 0 : schematic->circuit->ports.num_inputs;
    return shortened(schematic->names[first + spot->index]);
}

/* A constant shows its own value. */
static bool is_inverted(uint32_t literal)
{
    return literal > 1 && literal % 2;
}

/* The room before an output's label. A bubble alone would look like a terminal there. */
static double inverter_width(const struct circuit *circuit, const struct spot *spot)
{
    return spot->kind == SPOT_OUTPUT && is_inverted(drawn_output(circuit, spot->index))
               ? 10 + 2 * BUBBLE
               : 0;
}

/* A column is as wide as its longest label, and the gap after it grows with its steepest wire.
 * Returns the whole width. */
static double measure_columns(const struct schematic *schematic)
{
    const struct layout *layout = &schematic->layout;
    g_autofree double *climb = allocate(layout->num_columns, sizeof(double));
    for (size_t s = 0; s < layout->num_spots; s++) {
        const struct spot *spot = &layout->spots[s];
        g_autofree char *label = label_of(schematic, spot);
        const double width =
            label ? LETTER_WIDTH * (double)g_utf8_strlen(label, -1) + 8 : GATE_WIDTH;
        schematic->width[spot->column] =
            fmax(schematic->width[spot->column], width + inverter_width(schematic->circuit, spot));
        for (unsigned n = 0; n < spot->num_sources; n++)
            climb[spot->column] =
                fmax(climb[spot->column], fabs(spot->y - layout->spots[spot->sources[n]].y));
    }
    double x = MARGIN;
    for (unsigned column = 0; column < layout->num_columns; column++) {
        schematic->left[column] = column ? x + round(22 + climb[column] / 5) : x;
        x = schematic->left[column] + schematic->width[column];
    }
    return x + MARGIN;
}

static double right_of(const struct schematic *schematic, const struct spot *spot)
{
    return schematic->left[spot->column] + schematic->width[spot->column];
}

/* Where operand `n` enters. A cell's pins are in order; of a gate's, the operand that comes from
 * higher up takes the upper. */
static struct point pin_of(const struct schematic *schematic, const struct spot *spot, unsigned n)
{
    struct point pin = {schematic->left[spot->column], spot->y};
    if (is_cell(schematic, spot))
        return (struct point){pin.x,
                              pin.y + (CELL_PIN_SPAN * (((n + 0.5) / spot->num_sources) - 0.5))};
    if (spot->kind == SPOT_GATE)
        pin.x += shapes[symbols[schematic->circuit->gates[spot->index].type].shape].pin_x;
    if (spot->num_sources == 2) {
        const struct spot *spots = schematic->layout.spots;
        const bool a_is_upper = spots[spot->sources[0]].y <= spots[spot->sources[1]].y;
        pin.y += (n == 0) == a_is_upper ? -PIN_OFFSET : PIN_OFFSET;
    }
    return pin;
}

static void draw_wires_into(const struct schematic *schematic, const struct spot *spot)
{
    const double left = schematic->left[spot->column], right = right_of(schematic, spot);
    for (unsigned n = 0; n < spot->num_sources; n++) {
        const struct spot *source = &schematic->layout.spots[spot->sources[n]];
        const struct point pin = pin_of(schematic, spot, n);
        const double start = right_of(schematic, source), end = left - BUBBLE;
        fprintf(schematic->out, "M%.0f %.1fC%.0f %.1f %.0f %.1f %.0f %.1fH%.1f", start, source->y,
                (start + end) / 2, source->y, (start + end) / 2, pin.y, end, pin.y,
                spot->kind == SPOT_WIRE ? right : pin.x);
    }
    if (spot->kind == SPOT_GATE && !is_cell(schematic, spot) && right > left + GATE_WIDTH)
        fprintf(schematic->out, "M%.0f %.1fH%.0f", left + GATE_WIDTH, spot->y, right);
}

static void draw_bubble(FILE *out, double x, double y)
{
    fprintf(out, "<circle cx='%.1f' cy='%.1f' r='%d' fill='white' stroke='" INK "'/>", x, y,
            BUBBLE);
}

static void draw_gate(const struct schematic *schematic, const struct spot *spot)
{
    const struct gate gate = schematic->circuit->gates[spot->index];
    const enum shape shape = symbols[gate.type].shape;
    const double left = schematic->left[spot->column];
    fprintf(schematic->out,
            "<path class='gate' transform='translate(%.0f %.1f)' d='%s' fill='%s' stroke='" INK
            "'/>",
            left, spot->y, shapes[shape].outline, shapes[shape].fill);
    const bool inverted[2] = {is_inverted(gate.a),
                              is_inverted(gate.b) != symbols[gate.type].inverts_b};
    for (unsigned n = 0; n < spot->num_sources && n < 2; n++) {
        const struct point pin = pin_of(schematic, spot, n);
        if (inverted[n])
            draw_bubble(schematic->out, pin.x - BUBBLE, pin.y);
    }
    if (symbols[gate.type].inverts_result)
        draw_bubble(schematic->out, left + GATE_WIDTH + BUBBLE, spot->y);
    fputc('\n', schematic->out);
}

static void draw_cell(const struct schematic *schematic, const struct spot *spot)
{
    const double left = schematic->left[spot->column], width = schematic->width[spot->column];
    g_autofree char *label = label_of(schematic, spot);
    fprintf(schematic->out,
            "<path class='gate' d='M%.0f %.1fh%.0fv%dH%.0fz' fill='%s' stroke='" INK "'/>", left,
            spot->y - (CELL_HEIGHT / 2.0), width, CELL_HEIGHT, left, shapes[SHAPE_AND].fill);
    fputs("<g font-size='10'>", schematic->out);
    svg_text(schematic->out, left + (width / 2), spot->y, "middle", label);
    fputs("</g>\n", schematic->out);
}

static void draw_port(const struct schematic *schematic, const struct spot *spot)
{
    g_autofree char *label = label_of(schematic, spot);
    if (spot->kind != SPOT_OUTPUT) {
        svg_text(schematic->out, right_of(schematic, spot) - 3, spot->y, "end", label);
        return;
    }
    const double left = schematic->left[spot->column];
    const double inverter = inverter_width(schematic->circuit, spot);
    if (inverter > 0) {
        fprintf(schematic->out,
                "<path d='M%.0f %.1fv6l10-6l-10-6z' fill='white' stroke='" INK "'/>", left,
                spot->y);
        draw_bubble(schematic->out, left + inverter - BUBBLE, spot->y);
    }
    fputs("<g font-weight='bold' fill='" RED "'>", schematic->out);
    svg_text(schematic->out, left + inverter + 3, spot->y, "start", label);
    fputs("</g>", schematic->out);
}

static void draw_schematic(FILE *out, const struct circuit *circuit,
                           const struct technology *technology)
{
    g_auto(GStrv) names = port_names_new(&circuit->ports, &(struct name_rules){"", NULL});
    struct schematic schematic = {out,  circuit, technology, names, layout_circuit(circuit, true),
                                  NULL, NULL};
    const struct layout *layout = &schematic.layout;
    g_autofree double *left = schematic.left = allocate(layout->num_columns, sizeof(double));
    g_autofree double *width = schematic.width = allocate(layout->num_columns, sizeof(double));
    svg_open(out, measure_columns(&schematic), layout->height + 2 * MARGIN, "The circuit");
    fprintf(out, "<g transform='translate(0 %d)' stroke-width='1.2'>\n", MARGIN);
    fputs("<path fill='none' stroke='#555555' d='", out);
    for (size_t s = 0; s < layout->num_spots; s++)
        draw_wires_into(&schematic, &layout->spots[s]);
    fputs("'/>\n", out);
    for (size_t s = 0; s < layout->num_spots; s++)
        if (is_cell(&schematic, &layout->spots[s]))
            draw_cell(&schematic, &layout->spots[s]);
        else if (layout->spots[s].kind == SPOT_GATE)
            draw_gate(&schematic, &layout->spots[s]);
        else if (layout->spots[s].kind != SPOT_WIRE)
            draw_port(&schematic, &layout->spots[s]);
    fputs("</g></svg>\n", out);
    layout_free(&schematic.layout);
}

static struct point overview_point(const struct layout *layout, const struct spot *spot)
{
    return (struct point){MARGIN + (OVERVIEW_WIDTH - 2.0 * MARGIN) * spot->column /
                                       (layout->num_columns - 1),
                          MARGIN + (OVERVIEW_HEIGHT - 2.0 * MARGIN) * spot->y / layout->height};
}

static void draw_mark(FILE *out, const struct circuit *circuit, const struct spot *spot,
                      struct point at, double radius)
{
    if (spot->kind == SPOT_GATE)
        fprintf(out, "<circle class='gate' cx='%.0f' cy='%.0f' r='%.1f' fill='%s'/>", at.x, at.y,
                radius,
                circuit->network ? BLUE
                                 : shapes[symbols[circuit->gates[spot->index].type].shape].colour);
    else
        fprintf(out, "<path d='M%.0f %.0fh7v7h-7z' fill='%s'/>", at.x - 3.5, at.y - 3.5,
                spot->kind == SPOT_OUTPUT ? RED : INK);
}

static void draw_overview(FILE *out, const struct circuit *circuit)
{
    struct layout layout = layout_circuit(circuit, false);
    const double crowding = sqrt(drawn_gates(circuit));
    svg_open(out, OVERVIEW_WIDTH, OVERVIEW_HEIGHT, "The circuit's gates and wires");
    fprintf(out, "<g fill='none' stroke='" INK "' stroke-width='.5' stroke-opacity='%.3f'>\n",
            6 / crowding);
    for (size_t s = 0; s < layout.num_spots; s++)
        for (unsigned n = 0; n < layout.spots[s].num_sources; n++) {
            const struct point from =
                overview_point(&layout, &layout.spots[layout.spots[s].sources[n]]);
            const struct point to = overview_point(&layout, &layout.spots[s]);
            fprintf(out, "<path d='M%.0f %.0fL%.0f %.0f'/>", from.x, from.y, to.x, to.y);
        }
    fputs("</g>\n", out);
    for (size_t s = 0; s < layout.num_spots; s++)
        draw_mark(out, circuit, &layout.spots[s], overview_point(&layout, &layout.spots[s]),
                  CLAMP(70 / crowding, 0.8, 3.5));
    fputs("</svg>\n", out);
    layout_free(&layout);
}

enum drawing drawing_of(const struct circuit *circuit)
{
    const struct ports *ports = &circuit->ports;
    if (drawn_gates(circuit) + ports->num_inputs + ports->num_outputs > MAX_DRAWN_NODES)
        return DRAWING_PROFILE;
    const bool few_ports = ports->num_inputs <= MAX_INPUTS && ports->num_outputs <= MAX_OUTPUTS;
    return drawn_gates(circuit) <= MAX_SCHEMATIC_GATES && few_ports ? DRAWING_SCHEMATIC
                                                                    : DRAWING_DOTS;
}

void draw_circuit(FILE *out, const struct circuit *circuit, const struct technology *technology)
{
    const enum drawing drawing = drawing_of(circuit);
    if (drawing == DRAWING_SCHEMATIC)
        draw_schematic(out, circuit, technology);
    else
        (drawing == DRAWING_DOTS ? draw_overview : draw_profile)(out, circuit);
}
