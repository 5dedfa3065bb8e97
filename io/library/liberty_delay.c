#include "io/library/liberty_delay.h"

#include "io/library/catalogue.h"

#include <math.h>
#include <string.h>

enum { NUM_AXES = 3, TYPICAL_FANOUT = 2 };

struct axis {
    GArray *points; /* NULL if they are malformed; empty if the table lacks the axis */
    bool is_load, is_slew;
};

/* NULL if the text holds anything but numbers. */
static GArray *numbers_of(const char *text)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (char *end = NULL; *(text += strspn(text, ", \t\n\\")); text = end) {
        const double number = g_ascii_strtod(text, &end);
        if (end == text || !isfinite(number))
            return NULL;
        g_array_append_val(numbers, number);
    }
    return g_steal_pointer(&numbers);
}

static double number_at(const GArray *numbers, size_t k)
{
    return g_array_index(numbers, double, k);
}

static struct axis axis_of(const struct delay_model *model, const struct statement *table, int k)
{
    static const char *const indices[] = {"index_1", "index_2", "index_3"};
    static const char *const variables[] = {"variable_1", "variable_2", "variable_3"};
    const struct statement *template = g_hash_table_lookup(model->templates, table->value);
    const char *own = statement_value(table, indices[k]);
    const char *variable = statement_value(template, variables[k]);
    return (struct axis){numbers_of(*own ? own : statement_value(template, indices[k])),
                         g_str_equal(variable, "total_output_net_capacitance"),
                         g_str_equal(variable, "input_net_transition")};
}

static void axis_free(struct axis *axis)
{
    g_clear_pointer(&axis->points, g_array_unref);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(GArray *numbers)
{
    g_array_sort(numbers, compare_numbers);
    return numbers->len > 0 ? number_at(numbers, numbers->len / 2) : 0;
}

static void gather_slews(const struct delay_model *model, const struct statement *pin,
                         GArray *slews)
{
    EACH_CHILD (timing, pin, "timing") {
        const struct statement *table = statement_find(timing->children, "cell_rise");
        for (int k = 0; table && k < NUM_AXES; k++) {
            struct axis axis = axis_of(model, table, k);
            if (axis.is_slew && axis.points && axis.points->len > 0)
                g_array_append_vals(slews, axis.points->data, 1);
            axis_free(&axis);
        }
    }
}

struct delay_model delay_model_new(const struct statement *library)
{
    struct delay_model model = {.templates = g_hash_table_new(g_str_hash, g_str_equal)};
    EACH_CHILD (template, library, "lu_table_template")
        g_hash_table_insert(model.templates, (char *)template->value, (void *)template);
    g_autoptr(GArray) loads = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) slews = g_array_new(FALSE, FALSE, sizeof(double));
    EACH_CHILD (cell, library, "cell") {
        EACH_CHILD (pin, cell, "pin") {
            double load = 0;
            if (g_str_equal(statement_value(pin, "direction"), "input") &&
                number_from_text(statement_value(pin, "capacitance"), &load))
                g_array_append_val(loads, load);
            gather_slews(&model, pin, slews);
        }
    }
    model.load = TYPICAL_FANOUT * median(loads);
    model.slew = median(slews);
    return model;
}

void delay_model_free(struct delay_model *model)
{
    g_hash_table_unref(model->templates);
}

/* Takes the first axis out of the values, by a line through the two nearest points. */
static void interpolate(GArray *values, const GArray *points, double wanted)
{
    const unsigned stride = values->len / points->len;
    unsigned low = 0;
    while (low + 2 < points->len && number_at(points, low + 1) < wanted)
        low++;
    const unsigned high = MIN(low + 1, points->len - 1);
    const double span = number_at(points, high) - number_at(points, low);
    const double share = span > 0 ? (wanted - number_at(points, low)) / span : 0;
    for (unsigned k = 0; k < stride; k++)
        g_array_index(values, double, k) = (1 - share) * number_at(values, low * stride + k) +
                                           share * number_at(values, high * stride + k);
    g_array_set_size(values, stride);
}

static bool look_up(const struct delay_model *model, const struct statement *table, double *delay,
                    struct error *err)
{
    g_autoptr(GArray) values = numbers_of(statement_value(table, "values"));
    bool ok = values && values->len > 0;
    for (int k = 0; ok && k < NUM_AXES && values->len > 1; k++) {
        struct axis axis = axis_of(model, table, k);
        ok = axis.points && axis.points->len > 0 && values->len % axis.points->len == 0;
        if (ok)
            interpolate(values, axis.points,
                        axis.is_load   ? model->load
                        : axis.is_slew ? model->slew
                                       : number_at(axis.points, 0));
        axis_free(&axis);
    }
    if (!ok || values->len != 1)
        return refuse_at(err, table->line, "%s needs a number for each point of its indices",
                         table->name);
    *delay = number_at(values, 0);
    return true;
}

bool pin_delay(const struct delay_model *model, const struct statement *pin, double *delay,
               struct error *err)
{
    double worst = NAN; /* which fmax passes over */
    EACH_CHILD (timing, pin, "timing") {
        for (const struct statement *arc = timing->children; arc; arc = arc->next) {
            double own = NAN;
            const bool is_table =
                g_str_equal(arc->name, "cell_rise") || g_str_equal(arc->name, "cell_fall");
            const bool is_fixed = g_str_equal(arc->name, "intrinsic_rise") ||
                                  g_str_equal(arc->name, "intrinsic_fall");
            if (is_table && !look_up(model, arc, &own, err))
                return false;
            if (is_fixed && !number_from_text(arc->value, &own))
                return refuse_at(err, arc->line, "%s is not a number", arc->name);
            worst = fmax(worst, own);
        }
    }
    *delay = isnan(worst) ? 1 : worst;
    return true;
}
