#include "io/report/islands.h"

#include "io/report/markup.h"
#include "io/report/plot.h"

#include <glib.h>
#include <math.h>

/* Viridis, from dark for the smallest circuits. */
static const char *const shades[] = {"#440154", "#443983", "#31688e", "#21918c",
                                     "#35b779", "#90d743", "#fde725"};
static const char *const greys[] = {"#eeeeee", "#dddddd", "#cccccc", "#bbbbbb", "#aaaaaa"};
enum { NUM_SHADES = G_N_ELEMENTS(shades), MAP_HEIGHT = 320, TALLEST_ROW = 22 };

/* Shade n is for sizes up to limits[n]. Steps grow, because a gate matters most near the best. */
struct scale {
    uint32_t least, limits[NUM_SHADES];
    unsigned count;
    uint32_t most_while_wrong;
};

static struct scale choose_scale(const struct checkpoint *run)
{
    uint32_t least = UINT32_MAX, most = 0, most_while_wrong = 0;
    for (size_t frame = 0; frame < run->num_frames; frame++)
        for (unsigned row = 0; row < timeline_width(run->islands); row++) {
            const struct island_view *view = &run->frames[frame].views[row];
            least = view->correct ? MIN(least, view->gates) : least;
            most = view->correct ? MAX(most, view->gates) : most;
            most_while_wrong = MAX(most_while_wrong, view->correct ? 0 : view->gates);
        }
    struct scale scale = {.least = least, .most_while_wrong = most_while_wrong};
    for (uint32_t next = least; next <= most && scale.count < NUM_SHADES; scale.count++) {
        const double above = pow(most - least + 1.0, scale.count / (NUM_SHADES - 1.0)) - 1;
        scale.limits[scale.count] = MAX(next, least + (uint32_t)lround(above));
        next = scale.limits[scale.count] + 1;
    }
    return scale;
}

static const char *colour_of(const struct scale *scale, const struct island_view *view)
{
    if (view->start == START_MIXED) /* asleep, or not yet begun */
        return "none";
    if (!view->correct)
        return greys[view->gates * G_N_ELEMENTS(greys) / (scale->most_while_wrong + (size_t)1)];
    unsigned shade = 0;
    while (shade + 1 < scale->count && view->gates > scale->limits[shade])
        shade++;
    return shades[shade];
}

static void draw_scale(struct plot *plot, const struct scale *scale)
{
    plot->legend_x = 10;
    for (unsigned shade = 0; shade < scale->count; shade++) {
        const uint32_t from = shade ? scale->limits[shade - 1] + 1 : scale->least;
        g_autofree char *meaning = g_strdup_printf("%s%u%s", from < scale->limits[shade] ? "≤" : "",
                                                   scale->limits[shade], shade ? "" : " gates");
        plot_legend(plot, shades[shade], meaning);
    }
    plot_legend(plot, greys[2], "still wrong");
}

/* A frame stands for the epochs since the one before. Equal neighbours make one bar. */
static void draw_row(const struct plot *plot, const struct checkpoint *run,
                     const struct scale *scale, unsigned row)
{
    double left = plot_x(plot, 0);
    for (size_t frame = 0; frame < run->num_frames; frame++) {
        const char *colour = colour_of(scale, &run->frames[frame].views[row]);
        if (frame + 1 < run->num_frames &&
            g_str_equal(colour, colour_of(scale, &run->frames[frame + 1].views[row])))
            continue;
        const double right = plot_x(plot, (double)run->frames[frame].epoch);
        fprintf(plot->out, "<path d='M%.1f %.1fH%.1fV%.1fH%.1fz' fill='%s'/>", left,
                plot_y(plot, row), right, plot_y(plot, row + 0.9), left, colour);
        left = right;
    }
    fputc('\n', plot->out);
}

void draw_islands(FILE *out, const struct checkpoint *run)
{
    const unsigned rows = timeline_width(run->islands), rows_a_label = (rows + 15) / 16;
    const double last_epoch = (double)MAX(run->frames[run->num_frames - 1].epoch, 1);
    struct plot plot = {out,
                        {"epoch", 0, last_epoch, .whole = true},
                        {"island", rows, 0, .no_ticks = true},
                        .height = MIN(MAP_HEIGHT, rows * TALLEST_ROW)};
    const struct scale scale = choose_scale(run);
    plot_begin(&plot, "Each island's size over the epochs");
    draw_scale(&plot, &scale);
    for (unsigned row = 0; row < rows; row++) {
        draw_row(&plot, run, &scale, row);
        g_autofree char *label = g_strdup_printf("%u", timeline_island(row, run->islands));
        if (row % rows_a_label == 0)
            svg_text(out, PLOT_LEFT - 7, plot_y(&plot, row + 0.45), "end", label);
    }
    plot_end(&plot);
}
