#include "io/library/catalogue.h"

#include "core/truth_words.h"

#include <math.h>
#include <string.h>

enum { LISTED_CHARACTERS = 60 }; /* for each flaw, so that they all fit in one message */

static const char *const flaw_words[NUM_FLAWS] = {[FLAW_SEQUENTIAL] = "sequential",
                                                  [FLAW_THREE_STATE] = "three-state",
                                                  [FLAW_BUS] = "bus or bundle pins",
                                                  [FLAW_DONT_USE] = "dont_use",
                                                  [FLAW_SPECIAL] = "pad or power cell",
                                                  [FLAW_OUTPUTS] = "several outputs",
                                                  [FLAW_NO_FUNCTION] = "no function",
                                                  [FLAW_INPUTS] = "over 6 inputs",
                                                  [FLAW_FUNCTION] =
                                                      "function is no formula of the inputs",
                                                  [FLAW_IDLE_INPUT] = "an input has no effect",
                                                  [FLAW_AREA] = "area not from 0.001 to 16777",
                                                  [FLAW_DELAY] = "delay over 1048",
                                                  [FLAW_NAME] = "names that a netlist cannot hold",
                                                  [FLAW_TOO_MANY] = "past the first 1024"};

struct catalogue {
    GArray *types, *spares;
    GHashTable *names;
    struct {
        GString *names;
        unsigned count, unlisted;
    } flawed[NUM_FLAWS];
};

struct candidate candidate_new(const char *name, size_t line)
{
    return (struct candidate){name, line, g_ptr_array_new_with_free_func(g_free),
                              .outputs = g_ptr_array_new_with_free_func(g_free)};
}

void candidate_free(struct candidate *candidate)
{
    g_ptr_array_unref(candidate->inputs);
    g_ptr_array_unref(candidate->outputs);
}

void candidate_flag(struct candidate *candidate, enum flaw flaw)
{
    if (!candidate->flaw || flaw < candidate->flaw)
        candidate->flaw = flaw;
}

struct catalogue *catalogue_new(void)
{
    struct catalogue *catalogue = g_new0(struct catalogue, 1);
    catalogue->types = g_array_new(FALSE, FALSE, sizeof(struct cell_type));
    catalogue->spares = g_array_new(FALSE, FALSE, sizeof(struct spare_cell));
    catalogue->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int flaw = 0; flaw < NUM_FLAWS; flaw++)
        catalogue->flawed[flaw].names = g_string_new(NULL);
    return catalogue;
}

struct technology *catalogue_take_library(struct catalogue *catalogue)
{
    if (catalogue->types->len == 0)
        return NULL;
    struct technology *library = g_new0(struct technology, 1);
    library->is_library = true;
    library->num_types = catalogue->types->len;
    library->types = g_array_steal(catalogue->types, NULL);
    library->num_spares = catalogue->spares->len;
    library->spares = g_array_steal(catalogue->spares, NULL);
    return library;
}

void catalogue_free(struct catalogue *catalogue)
{
    for (unsigned k = 0; k < catalogue->types->len; k++)
        cell_type_clear(&g_array_index(catalogue->types, struct cell_type, k));
    for (unsigned k = 0; k < catalogue->spares->len; k++)
        spare_cell_clear(&g_array_index(catalogue->spares, struct spare_cell, k));
    g_array_unref(catalogue->types);
    g_array_unref(catalogue->spares);
    g_hash_table_unref(catalogue->names);
    for (int flaw = 0; flaw < NUM_FLAWS; flaw++)
        g_string_free(catalogue->flawed[flaw].names, TRUE);
    g_free(catalogue);
}

/* Neither BLIF nor Verilog has to change such a name. */
static bool is_writable(const char *name)
{
    for (const char *c = name; *c; c++)
        if (!g_ascii_isgraph(*c) || strchr("#=\\", *c))
            return false;
    return *name && strlen(name) <= MAX_LIBRARY_NAME;
}

/* Of a cell with one output and few inputs. */
static bool has_good_names(const struct candidate *cell)
{
    const char *output = cell->outputs->pdata[0];
    bool ok = is_writable(cell->name) && is_writable(output);
    for (unsigned k = 0; k < cell->inputs->len; k++) {
        const char *input = cell->inputs->pdata[k];
        ok &= is_writable(input) && !g_str_equal(input, output);
        for (unsigned earlier = 0; earlier < k; earlier++)
            ok &= !g_str_equal(input, cell->inputs->pdata[earlier]);
    }
    return ok;
}

static enum flaw find_flaw(const struct candidate *cell, unsigned num_types)
{
    const unsigned inputs = cell->inputs->len;
    if (cell->outputs->len != 1)
        return cell->outputs->len ? FLAW_OUTPUTS : FLAW_NO_FUNCTION;
    if (inputs > MAX_CELL_INPUTS)
        return FLAW_INPUTS;
    if (cell->function != fill_word(cell->function, inputs))
        return FLAW_FUNCTION;
    for (unsigned k = 0; k < inputs; k++)
        if (cell->function == word_cofactor(cell->function, k, false))
            return FLAW_IDLE_INPUT;
    if (!has_good_names(cell))
        return FLAW_NAME;
    if (inputs == 0) /* a constant, which has no cost here */
        return FLAW_NONE;
    if (round(1000 * cell->area) < 1 || 1000 * cell->area > MAX_CELL_COST)
        return FLAW_AREA;
    if (DELAY_SCALE * cell->delay > MAX_CELL_DELAY)
        return FLAW_DELAY;
    return num_types < MAX_CELL_TYPES ? FLAW_NONE : FLAW_TOO_MANY;
}

static void add_type(struct catalogue *catalogue, const struct candidate *cell)
{
    struct cell_type type = {.name = g_strdup(cell->name),
                             .output_pin = g_strdup(cell->outputs->pdata[0]),
                             .num_inputs = cell->inputs->len,
                             .function = cell->function,
                             .cost = (uint32_t)lround(1000 * cell->area),
                             .delay = (uint32_t)lround(DELAY_SCALE * fmax(cell->delay, 0))};
    for (unsigned k = 0; k < type.num_inputs; k++)
        type.input_pins[k] = g_strdup(cell->inputs->pdata[k]);
    g_array_append_val(catalogue->types, type);
}

static char **copy_names(const GPtrArray *names)
{
    char **copy = g_new0(char *, names->len + 1);
    for (unsigned k = 0; k < names->len; k++)
        copy[k] = g_strdup(names->pdata[k]);
    return copy;
}

static void add_spare(struct catalogue *catalogue, const struct candidate *cell)
{
    struct spare_cell spare = {g_strdup(cell->name), cell->function ? SPARE_ONE : SPARE_ZERO,
                               copy_names(cell->inputs), copy_names(cell->outputs)};
    if (cell->flaw)
        spare.kind = cell->flaw == FLAW_SEQUENTIAL ? SPARE_SEQUENTIAL : SPARE_OTHER;
    g_array_append_val(catalogue->spares, spare);
}

static void list_flawed(struct catalogue *catalogue, const struct candidate *cell)
{
    GString *names = catalogue->flawed[cell->flaw].names;
    g_autofree char *name = g_strescape(cell->name, "\"");
    if (catalogue->flawed[cell->flaw].count++ == 0)
        g_string_append_printf(names, "%.*s", LISTED_CHARACTERS, name);
    else if (names->len + strlen(name) < LISTED_CHARACTERS)
        g_string_append_printf(names, ", %s", name);
    else
        catalogue->flawed[cell->flaw].unlisted++;
}

bool catalogue_add(struct catalogue *catalogue, struct candidate *candidate, struct error *err)
{
    if (!g_hash_table_add(catalogue->names, g_strdup(candidate->name)))
        return true;
    if (g_hash_table_size(catalogue->names) > MAX_LIBRARY_CELLS)
        return refuse_at(err, candidate->line, "too many cells; the limit is %d",
                         MAX_LIBRARY_CELLS);
    const enum flaw flaw = find_flaw(candidate, catalogue->types->len);
    if (flaw)
        candidate_flag(candidate, flaw);
    if (candidate->flaw)
        list_flawed(catalogue, candidate);
    if (candidate->flaw || candidate->inputs->len == 0)
        add_spare(catalogue, candidate);
    else
        add_type(catalogue, candidate);
    return true;
}

bool catalogue_add_constants(struct catalogue *catalogue, struct error *err)
{
    bool ok = true;
    for (int value = 0; ok && value < 2; value++) {
        struct candidate constant = candidate_new(value ? "_const1_" : "_const0_", 1);
        constant.function = value ? UINT64_MAX : 0;
        g_ptr_array_add(constant.outputs, g_strdup("z"));
        ok = catalogue_add(catalogue, &constant, err);
        candidate_free(&constant);
    }
    return ok;
}

char *catalogue_unusable(const struct catalogue *catalogue)
{
    g_autoptr(GString) list = g_string_new(NULL);
    unsigned count = 0;
    for (int flaw = 0; flaw < NUM_FLAWS; flaw++) {
        if (catalogue->flawed[flaw].count == 0)
            continue;
        g_string_append_printf(list, "%s%s", count ? "; " : "", catalogue->flawed[flaw].names->str);
        if (catalogue->flawed[flaw].unlisted)
            g_string_append_printf(list, " and %u more", catalogue->flawed[flaw].unlisted);
        g_string_append_printf(list, " (%s)", flaw_words[flaw]);
        count += catalogue->flawed[flaw].count;
    }
    if (count == 0)
        return NULL;
    return g_strdup_printf("%u cell%s cannot be used: %s", count, count > 1 ? "s" : "", list->str);
}

bool number_from_text(const char *text, double *number)
{
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end > text && !*end && isfinite(*number);
}
