#include "io/report/plot.h"

#include "io/report/markup.h"

#include <math.h>
#include <string.h>

enum { BOTTOM_MARGIN = 48, MAX_TICKS = 16, WANTED_TICKS = 7, LOGARITHMIC_RATIO = 8 };

struct axis axis_around(const char *label, double low, double high, bool whole)
{
    if (low > 0 && high > LOGARITHMIC_RATIO * low) {
        const double room = pow(high / low, 0.06);
        return (struct axis){label, low / room, high * room, .logarithmic = true, .whole = whole};
    }
    const double room = fmax(0.08 * (high - low), whole || high == 0 ? 1 : 0.05 * high);
    return (struct axis){label, low - room, high + room, .whole = whole};
}

static double share_along(const struct axis *axis, double value)
{
    if (axis->logarithmic)
        return log(fmax(value, axis->low) / axis->low) / log(axis->high / axis->low);
    return (value - axis->low) / (axis->high - axis->low);
}

double plot_x(const struct plot *plot, double value)
{
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * share_along(&plot->x, value);
}

double plot_y(const struct plot *plot, double value)
{
    return PLOT_TOP + plot->height * (1 - share_along(&plot->y, value));
}

/* The nth of 1, 2, 5, 10, 20..., which goes on below 1 for negative n. */
static double round_number(int n)
{
    static const double leads[] = {1, 2, 5};
    const double decade = floor(n / 3.0);
    return leads[n - 3 * (int)decade] * pow(10, decade);
}

static unsigned logarithmic_ticks(const struct axis *axis, double *ticks)
{
    const int stride = axis->high > 1000 * axis->low ? 3 : 1;
    unsigned count = 0;
    for (int n = 3 * (int)floor(log10(axis->low));
         round_number(n) <= axis->high && count < MAX_TICKS; n += stride)
        if (round_number(n) >= axis->low && (n >= 0 || !axis->whole))
            ticks[count++] = round_number(n);
    return count;
}

/* Nothing that is plotted can be negative. */
static unsigned linear_ticks(const struct axis *axis, double *ticks)
{
    const double least = fmax((axis->high - axis->low) / WANTED_TICKS, axis->whole);
    int n = 3 * (int)floor(log10(least));
    while (round_number(n) < least)
        n++;
    const double step = round_number(n), first = axis->low > 0 ? ceil(axis->low / step) : 0;
    unsigned count = 0;
    for (; (first + count) * step <= axis->high && count < MAX_TICKS; count++)
        ticks[count] = (first + count) * step;
    return count;
}

static void draw_ticks(const struct plot *plot, bool upright)
{
    const struct axis *axis = upright ? &plot->y : &plot->x;
    if (axis->no_ticks)
        return;
    double ticks[MAX_TICKS];
    const unsigned count = (axis->logarithmic ? logarithmic_ticks : linear_ticks)(axis, ticks);
    for (unsigned n = 0; n < count; n++) {
        char label[32];
        snprintf(label, sizeof label, "%.10g", ticks[n]);
        if (upright) {
            const double y = plot_y(plot, ticks[n]);
            fprintf(plot->out, "<path d='M%d %.1fH%d' stroke='" FAINT "'/>", PLOT_LEFT, y,
                    PLOT_RIGHT);
            svg_text(plot->out, PLOT_LEFT - 7, y, "end", label);
        } else {
            const double x = plot_x(plot, ticks[n]), y = PLOT_TOP + plot->height;
            fprintf(plot->out, "<path d='M%.1f %.1fv5' stroke='" INK "'/>", x, y);
            svg_text(plot->out, x, y + 15, "middle", label);
        }
    }
}

void plot_begin(struct plot *plot, const char *title)
{
    plot->legend_x = PLOT_LEFT;
    svg_open(plot->out, PLOT_WIDTH, PLOT_TOP + plot->height + BOTTOM_MARGIN, title);
    draw_ticks(plot, false);
    draw_ticks(plot, true);
    svg_text(plot->out, (PLOT_LEFT + PLOT_RIGHT) / 2.0, PLOT_TOP + plot->height + 37, "middle",
             plot->x.label);
    fputs("<g transform='rotate(-90)'>", plot->out);
    svg_text(plot->out, -(PLOT_TOP + plot->height / 2), 10, "middle", plot->y.label);
    fputs("</g>\n", plot->out);
}

void plot_end(const struct plot *plot)
{
    fprintf(plot->out, "<path d='M%d %dv%.1fH%d' fill='none' stroke='" INK "'/></svg>\n", PLOT_LEFT,
            PLOT_TOP, plot->height, PLOT_RIGHT);
}

void plot_dot(const struct plot *plot, double x, double y, const char *colour)
{
    fprintf(plot->out, "<circle cx='%.1f' cy='%.1f' r='4.5' fill='%s' stroke='white'/>\n",
            plot_x(plot, x), plot_y(plot, y), colour);
}

void plot_legend(struct plot *plot, const char *colour, const char *meaning)
{
    fprintf(plot->out, "<rect x='%.0f' y='8' width='12' height='12' fill='%s'/>", plot->legend_x,
            colour);
    svg_text(plot->out, plot->legend_x + 16, 14, "start", meaning);
    plot->legend_x += 30 + 6.6 * (double)strlen(meaning);
}
