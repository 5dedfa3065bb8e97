#include "io/library/liberty.h"

#include "core/memory.h"
#include "io/library/formula.h"
#include "io/library/liberty_delay.h"

static const char *const wanted_groups[] = {
    "library",   "lu_table_template", "cell",  "pin",        "bus",        "bundle",
    "ff",        "ff_bank",           "latch", "latch_bank", "statetable", "timing",
    "cell_rise", "cell_fall",         NULL};

/* What rules a cell out if it, or one of its pins, has it and it is not "false". */
static const struct {
    const char *name;
    enum flaw flaw;
} marks[] = {{"ff", FLAW_SEQUENTIAL},
             {"ff_bank", FLAW_SEQUENTIAL},
             {"latch", FLAW_SEQUENTIAL},
             {"latch_bank", FLAW_SEQUENTIAL},
             {"statetable", FLAW_SEQUENTIAL},
             {"clock_gating_integrated_cell", FLAW_SEQUENTIAL},
             {"three_state", FLAW_THREE_STATE},
             {"bus", FLAW_BUS},
             {"bundle", FLAW_BUS},
             {"dont_use", FLAW_DONT_USE},
             {"pad_cell", FLAW_SPECIAL},
             {"is_level_shifter", FLAW_SPECIAL},
             {"is_isolation_cell", FLAW_SPECIAL},
             {"switch_cell_type", FLAW_SPECIAL}};

static void find_marks(struct candidate *cell, const struct statement *group)
{
    for (size_t k = 0; k < COUNT_OF(marks); k++) {
        const struct statement *mark = statement_find(group->children, marks[k].name);
        if (mark && g_ascii_strcasecmp(mark->value, "false") != 0)
            candidate_flag(cell, marks[k].flaw);
    }
}

/* One group may describe several pins. */
static void add_pins(GPtrArray *pins, const struct statement *group)
{
    g_auto(GStrv) names = g_strsplit(group->value, ",", -1);
    for (char **name = names; *name; name++)
        g_ptr_array_add(pins, g_strdup(g_strstrip(*name)));
}

/* Returns an output, or NULL. */
static const struct statement *read_pins(struct candidate *cell, const struct statement *group)
{
    const struct statement *output = NULL;
    for (const struct statement *pin = group->children; pin; pin = pin->next) {
        const char *direction = statement_value(pin, "direction");
        find_marks(cell, pin);
        if (g_str_equal(direction, "input"))
            add_pins(cell->inputs, pin);
        if (g_str_equal(direction, "inout"))
            candidate_flag(cell, FLAW_THREE_STATE);
        if (g_str_equal(direction, "output")) {
            add_pins(cell->outputs, pin);
            output = pin;
        }
    }
    return output;
}

static void read_function(struct candidate *cell, const char *formula)
{
    const unsigned inputs = cell->inputs->len;
    if (!*formula)
        candidate_flag(cell, FLAW_NO_FUNCTION);
    if (!formula_parse(formula, FORMULA_LIBERTY, cell->inputs, &cell->function) ||
        cell->inputs->len > inputs)
        candidate_flag(cell, FLAW_FUNCTION);
    g_ptr_array_set_size(cell->inputs, (gint)inputs);
}

static bool read_cell(struct candidate *cell, const struct statement *group,
                      const struct delay_model *model, struct error *err)
{
    const struct statement *area = statement_find(group->children, "area");
    if (area && !number_from_text(area->value, &cell->area))
        return refuse_at(err, area->line, "the area is not a number");
    find_marks(cell, group);
    const struct statement *output = read_pins(cell, group);
    if (cell->flaw || cell->outputs->len != 1)
        return true;
    read_function(cell, statement_value(output, "function"));
    return pin_delay(model, output, &cell->delay, err);
}

static bool read_library(struct catalogue *catalogue, const struct statement *library,
                         struct error *err)
{
    const struct statement *include = statement_find(library->children, "include_file");
    if (include)
        return refuse_at(err, include->line,
                         "include_file is not followed; put the file's text in its place");
    struct delay_model model = delay_model_new(library);
    bool ok = true;
    EACH_CHILD (group, library, "cell") {
        struct candidate cell = candidate_new(group->value, group->line);
        ok = ok && read_cell(&cell, group, &model, err) && catalogue_add(catalogue, &cell, err);
        candidate_free(&cell);
    }
    delay_model_free(&model);
    return ok;
}

bool read_liberty(struct catalogue *catalogue, const struct text *text, struct error *err)
{
    struct liberty_tree tree;
    bool ok = liberty_tree_read(&tree, text, wanted_groups, err) &&
              (statement_find(tree.root.children, "library") ||
               refuse(err, "the file has neither a Liberty 'library' nor a genlib GATE")) &&
              catalogue_add_constants(catalogue, err);
    EACH_CHILD (library, &tree.root, "library")
        ok = ok && read_library(catalogue, library, err);
    liberty_tree_free(&tree);
    return ok;
}
