#include "io/library/genlib.h"

#include "io/library/formula.h"

#include <math.h>
#include <string.h>

#define BLANKS " \t\n\f"

enum { RISE_BLOCK = 2, FALL_BLOCK = 4, PIN_NUMBERS = 6, MAX_PINS = 256 };

struct genlib {
    const char *at;
    size_t line;
    GStringChunk *words;
    GArray *cells;      /* candidates */
    GHashTable *places; /* in `cells`, from 1, by name */
    struct error *err;
};

static void advance(struct genlib *genlib, size_t count)
{
    for (; count > 0; count--)
        genlib->line += *genlib->at++ == '\n';
}

/* The text before the next of `stops`, stripped. It lasts as long as the reader. */
static const char *take_until(struct genlib *genlib, const char *stops)
{
    advance(genlib, strspn(genlib->at, BLANKS));
    const size_t length = strcspn(genlib->at, stops);
    char *text = g_string_chunk_insert_len(genlib->words, genlib->at, (gssize)length);
    advance(genlib, length);
    return g_strchomp(text);
}

static const char *take_word(struct genlib *genlib)
{
    return take_until(genlib, BLANKS);
}

static bool accept_word(struct genlib *genlib, const char *word)
{
    advance(genlib, strspn(genlib->at, BLANKS));
    const size_t length = strlen(word);
    const bool found = strncmp(genlib->at, word, length) == 0 && strchr(BLANKS, genlib->at[length]);
    advance(genlib, found ? length : 0);
    return found;
}

static bool take_number(struct genlib *genlib, const char *what, double *number)
{
    const size_t line = genlib->line;
    const char *word = take_word(genlib);
    return number_from_text(word, number) ||
           refuse_at(genlib->err, line, "expected %s, not '%.60s'", what, word);
}

/* "PIN name phase load max-load rise-block rise-fanout fall-block fall-fanout" */
static bool read_pin(struct genlib *genlib, struct candidate *cell)
{
    const char *name = take_word(genlib);
    if (cell->inputs->len == MAX_PINS)
        return refuse_at(genlib->err, genlib->line, "too many pins; the limit is %d", MAX_PINS);
    if (!g_str_equal(name, "*"))
        g_ptr_array_add(cell->inputs, g_strdup(name));
    take_word(genlib);
    double numbers[PIN_NUMBERS];
    for (int k = 0; k < PIN_NUMBERS; k++)
        if (!take_number(genlib, "a PIN's name, its phase and six numbers", &numbers[k]))
            return false;
    cell->delay = fmax(cell->delay, fmax(numbers[RISE_BLOCK], numbers[FALL_BLOCK]));
    return true;
}

/* The lines that only a LATCH has. Just the clock's name matters. */
static bool read_latch_line(struct genlib *genlib, struct candidate *cell)
{
    if (accept_word(genlib, "CONTROL"))
        g_ptr_array_add(cell->inputs, g_strdup(take_word(genlib)));
    else if (!accept_word(genlib, "SEQ") && !accept_word(genlib, "CONSTRAINT"))
        return false;
    advance(genlib, strcspn(genlib->at, "\n"));
    return true;
}

/* "area output=formula;" and the pins. */
static bool read_cell(struct genlib *genlib, struct candidate *cell)
{
    if (!take_number(genlib, "the cell's area", &cell->area))
        return false;
    g_ptr_array_add(cell->outputs, g_strdup(take_until(genlib, "=;")));
    const bool has_formula = *genlib->at == '=';
    advance(genlib, has_formula);
    const char *formula = take_until(genlib, "=;");
    if (!has_formula || *genlib->at != ';')
        return refuse_at(genlib->err, cell->line, "expected 'OUTPUT=FORMULA;' for cell '%.60s'",
                         cell->name);
    advance(genlib, 1);
    do {
        while (accept_word(genlib, "PIN"))
            if (!read_pin(genlib, cell))
                return false;
    } while (cell->flaw == FLAW_SEQUENTIAL && read_latch_line(genlib, cell));
    const unsigned named = cell->inputs->len;
    if (!formula_parse(formula, FORMULA_GENLIB, cell->inputs, &cell->function) ||
        (named > 0 && cell->inputs->len > named))
        candidate_flag(cell, FLAW_FUNCTION);
    return true;
}

/* A name comes again for a second output, or for another formula of the same one. */
static void keep_cell(struct genlib *genlib, struct candidate *cell)
{
    const unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(genlib->places, cell->name));
    if (place == 0) {
        g_array_append_val(genlib->cells, *cell);
        g_hash_table_insert(genlib->places, (char *)cell->name,
                            GUINT_TO_POINTER(genlib->cells->len));
        return;
    }
    GPtrArray *outputs = g_array_index(genlib->cells, struct candidate, place - 1).outputs;
    if (!g_str_equal(outputs->pdata[0], cell->outputs->pdata[0]))
        g_ptr_array_add(outputs, g_strdup(cell->outputs->pdata[0]));
    candidate_free(cell);
}

static bool read_cells(struct genlib *genlib)
{
    for (const char *word;
         genlib->cells->len <= MAX_LIBRARY_CELLS && *(word = take_word(genlib));) {
        const bool is_latch = g_str_equal(word, "LATCH");
        if (!is_latch && !g_str_equal(word, "GATE"))
            return refuse_at(genlib->err, genlib->line, "expected GATE, LATCH or PIN, not '%.60s'",
                             word);
        const size_t line = genlib->line;
        struct candidate cell = candidate_new(take_word(genlib), line);
        cell.flaw = is_latch ? FLAW_SEQUENTIAL : FLAW_NONE;
        if (!read_cell(genlib, &cell)) {
            candidate_free(&cell);
            return false;
        }
        keep_cell(genlib, &cell);
    }
    return true;
}

bool read_genlib(struct catalogue *catalogue, struct text *text, struct error *err)
{
    blank_hash_comments(text);
    g_autoptr(GStringChunk) words = g_string_chunk_new(4096);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(struct candidate));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    struct genlib genlib = {text->bytes, 1, words, cells, places, err};
    bool ok = text_check_utf8(text, err) && read_cells(&genlib);
    for (unsigned k = 0; k < cells->len; k++) {
        struct candidate *cell = &g_array_index(cells, struct candidate, k);
        ok = ok && catalogue_add(catalogue, cell, err);
        candidate_free(cell);
    }
    return ok && catalogue_add_constants(catalogue, err);
}
