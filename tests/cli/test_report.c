#include "tests/core/specimens.h"

#include "core/memory.h"
#include "io/report/drawing.h"
#include "io/report/figures.h"
#include "io/report/islands.h"
#include "io/report/layout.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Follows a wire back to the literal that it carries, less its inversion unless it is constant. */
static uint32_t literal_behind(const struct layout *layout, const struct circuit *circuit,
                               uint32_t index)
{
    const struct spot *spot = &layout->spots[index];
    while (spot->kind == SPOT_WIRE)
        spot = &layout->spots[spot->sources[0]];
    if (spot->kind == SPOT_GATE)
        return 2 * (circuit_first_gate(circuit) + spot->index);
    return spot->kind == SPOT_INPUT ? input_literal(spot->index) : spot->index;
}

static void check_sources(const struct layout *layout, const struct circuit *circuit,
                          const struct spot *spot)
{
    for (unsigned n = 0; n < spot->num_sources; n++) {
        assert_int_equal(layout->spots[spot->sources[n]].column + 1, spot->column);
        if (spot->kind == SPOT_WIRE)
            continue;
        const uint32_t literal = spot->kind == SPOT_OUTPUT ? circuit->outputs[spot->index]
                                 : n == 0                  ? circuit->gates[spot->index].a
                                                           : circuit->gates[spot->index].b;
        assert_int_equal(literal_behind(layout, circuit, spot->sources[n]),
                         literal < 2 ? literal : literal & ~1u);
    }
}

static void the_layout_is_the_circuit_and_nothing_overlaps(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 40; trial++) {
        uint64_t seed = trial;
        struct circuit circuit = random_circuit(&seed, trial % 7, 1 + trial % 5, (unsigned)trial);
        struct layout layout = layout_circuit(&circuit, true);
        for (const struct spot *a = layout.spots; a < layout.spots + layout.num_spots; a++) {
            check_sources(&layout, &circuit, a);
            assert_true(a->y > 0 && a->y < layout.height);
            for (const struct spot *b = layout.spots; b < a; b++) {
                const bool gates = a->kind == SPOT_GATE && b->kind == SPOT_GATE;
                assert_true(a->column != b->column ||
                            fabs(a->y - b->y) > (gates ? GATE_HEIGHT : WIRE_HEIGHT) - 0.01);
            }
        }
        layout_free(&layout);
        circuit_free(&circuit);
    }
}

struct figure {
    FILE *out;
    char *text;
    size_t size;
};

static FILE *begin(struct figure *figure)
{
    return figure->out = open_memstream(&figure->text, &figure->size);
}

/* Checks that the figure is XML with real numbers in it, and counts a piece of its text. */
static unsigned finish(struct figure *figure, const char *piece)
{
    assert_int_equal(fclose(figure->out), 0);
    static const GMarkupParser no_handlers;
    g_autoptr(GMarkupParseContext) xml = g_markup_parse_context_new(&no_handlers, 0, NULL, NULL);
    assert_true(g_markup_parse_context_parse(xml, figure->text, (gssize)figure->size, NULL));
    assert_true(g_markup_parse_context_end_parse(xml, NULL));
    assert_null(strstr(figure->text, "nan"));
    assert_null(strstr(figure->text, "inf"));
    unsigned count = 0;
    for (size_t at = 0; at + strlen(piece) <= figure->size; at++)
        count += memcmp(figure->text + at, piece, strlen(piece)) == 0;
    free(figure->text);
    return count;
}

static void every_gate_is_drawn_while_that_is_useful(void **state)
{
    (void)state;
    static const unsigned sizes[] = {0, 1, MAX_SCHEMATIC_GATES, MAX_SCHEMATIC_GATES + 1, 30000};
    for (size_t n = 0; n < G_N_ELEMENTS(sizes); n++) {
        uint64_t seed = n;
        struct circuit circuit = random_circuit(&seed, 8, 3, sizes[n]);
        struct figure figure;
        draw_circuit(begin(&figure), &circuit, NULL);
        assert_int_equal(finish(&figure, "class='gate'"), sizes[n]);
        circuit_free(&circuit);
    }
}

static void figures_of_a_huge_run_are_small(void **state)
{
    (void)state;
    enum { STEPS = 200000 };
    uint64_t seed = 1;
    struct saved_champion champion = {
        .found = true, .circuit = random_circuit(&seed, 8, 3, MAX_DRAWN_NODES), .size.gates = 1};
    struct figure figure;
    draw_circuit(begin(&figure), &champion.circuit, NULL);
    finish(&figure, "depth");
    assert_in_range(figure.size, 1, 10000);
    circuit_free(&champion.circuit);

    g_autofree struct milestone *steps = allocate(STEPS, sizeof *steps);
    for (unsigned n = 0; n < STEPS; n++)
        steps[n] = (struct milestone){.seconds = n + 1, .size.gates = STEPS - n};
    const struct checkpoint run = {.seconds = STEPS,
                                   .levels = 1,
                                   .champions = &champion,
                                   .num_milestones = STEPS,
                                   .milestones = steps};
    draw_progress(begin(&figure), &run, 0, false);
    finish(&figure, "gates");
    assert_in_range(figure.size, 1, 100000);
}

static void names_stay_text(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(2, 1);
    ports_set_name(&circuit.ports, 0, "<script>");
    ports_set_name(&circuit.ports, 1, "&\x01\xff éééééééééééééééééééé");
    struct figure figure;
    draw_circuit(begin(&figure), &circuit, NULL);
    assert_int_equal(finish(&figure, "&lt;script&gt;"), 1);
    circuit_free(&circuit);
}

static void plots_cope_with_a_run_of_no_length(void **state)
{
    (void)state;
    struct saved_champion champion = {.found = true};
    struct milestone milestone = {0};
    struct timeline_frame frame = {.views = {{START_NOTHING, .correct = true}}};
    const struct checkpoint run = {.islands = 1,
                                   .levels = 1,
                                   .champions = &champion,
                                   .num_milestones = 1,
                                   .milestones = &milestone,
                                   .num_frames = 1,
                                   .frames = &frame};
    const struct front_point point = {0};
    struct figure figure;
    draw_progress(begin(&figure), &run, 0, true);
    assert_int_equal(finish(&figure, "0 after 0.00 s"), 1);
    draw_islands(begin(&figure), &run);
    assert_int_equal(finish(&figure, "0 gates"), 1);
    draw_front(begin(&figure), &run, &point, 1, METRIC_MAE, false);
    assert_int_equal(finish(&figure, "<circle"), 1);
}

static void a_long_lineage_shows_its_latest_hops(void **state)
{
    (void)state;
    struct saved_champion champion = {.found = true, .epoch = 500, .pedigree.num_hops = 20};
    for (uint32_t n = 0; n < 20; n++)
        champion.pedigree.hops[n % PEDIGREE_HOPS] = (struct hop){10 * n, n, n + 1, n % 2};
    struct figure figure;
    draw_lineage(begin(&figure), &champion);
    assert_int_equal(finish(&figure, ": island "), PEDIGREE_HOPS);
    draw_lineage(begin(&figure), &champion);
    assert_int_equal(finish(&figure, "epoch 190: island 19 to 20"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_is_the_circuit_and_nothing_overlaps),
        cmocka_unit_test(every_gate_is_drawn_while_that_is_useful),
        cmocka_unit_test(figures_of_a_huge_run_are_small),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(plots_cope_with_a_run_of_no_length),
        cmocka_unit_test(a_long_lineage_shows_its_latest_hops)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
