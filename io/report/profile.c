#include "io/report/profile.h"

#include "core/memory.h"
#include "io/report/drawn.h"
#include "io/report/markup.h"
#include "io/report/plot.h"

#include <glib.h>

enum { MOST_BARS = 200, PROFILE_HEIGHT = 260 };

/* Each bar has the gates of `span` depths. */
struct profile {
    unsigned bars, span;
    uint32_t gates[MOST_BARS], tallest;
};

/* An inverter is left out, unless it is a cell. */
static bool counts(const struct circuit *circuit, uint32_t index)
{
    return circuit->network || circuit->gates[index].type != GATE_NOT;
}

static struct profile measure_profile(const struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit);
    g_autofree uint32_t *depths = allocate(first + drawn_gates(circuit), sizeof *depths);
    uint32_t deepest = 1;
    for (uint32_t g = 0; g < drawn_gates(circuit); g++) {
        depths[first + g] = largest_below(drawn_gate(circuit, g), depths) + counts(circuit, g);
        deepest = MAX(deepest, depths[first + g]);
    }
    struct profile profile = {.span = (deepest + MOST_BARS - 1) / MOST_BARS, .tallest = 1};
    profile.bars = (deepest + profile.span - 1) / profile.span;
    for (uint32_t g = 0; g < drawn_gates(circuit); g++) {
        if (!counts(circuit, g))
            continue;
        const uint32_t below = largest_below(drawn_gate(circuit, g), depths);
        const uint32_t count = ++profile.gates[below / profile.span];
        profile.tallest = MAX(profile.tallest, count);
    }
    return profile;
}

void draw_profile(FILE *out, const struct circuit *circuit)
{
    const struct profile profile = measure_profile(circuit);
    const double span = profile.span;
    struct plot plot = {out,
                        {"depth", 0, profile.bars * span, .whole = true},
                        {"gates at that depth", .high = 1.05 * profile.tallest / span},
                        .height = PROFILE_HEIGHT};
    plot_begin(&plot, "The circuit's gates at each depth");
    fprintf(out, "<path fill='" BLUE "' d='M%.1f %.1f", plot_x(&plot, 0), plot_y(&plot, 0));
    for (unsigned bar = 0; bar < profile.bars; bar++)
        fprintf(out, "V%.1fH%.1f", plot_y(&plot, profile.gates[bar] / span),
                plot_x(&plot, (bar + 1) * span));
    fprintf(out, "V%.1fz'/>\n", plot_y(&plot, 0));
    plot_end(&plot);
}
