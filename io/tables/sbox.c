#include "io/tables/sbox.h"

#include "io/tables/sbox_lists.h"
#include "io/tables/sbox_numbers.h"

#include <inttypes.h>
#include <string.h>

void blank_sbox_comments(struct text *text)
{
    for (char *c = text->bytes; *c; c++) {
        char *end = c;
        if (*c == '#' || (c[0] == '/' && c[1] == '/'))
            end = text_line_end(text, c);
        else if (c[0] == '/' && c[1] == '*')
            end = (end = strstr(c + 2, "*/")) ? end + 2 : strchr(c, '\0');
        blank_out(c, end);
    }
}

/* What the entries with no prefix have in common. */
struct spelling {
    size_t count, shortest, longest;
    bool has_letters, only_bits, padded, base_matters;
};

static struct spelling spelling_of(const struct sbox_list *list, size_t first)
{
    struct spelling seen = {.shortest = SIZE_MAX, .only_bits = true};
    for (size_t k = first; k < list->entries->len; k++) {
        struct numeral numeral;
        if (!numeral_split(&numeral, sbox_entry_at(list, k)->word) || numeral.base)
            continue;
        seen.count++;
        seen.shortest = MIN(seen.shortest, numeral.length);
        seen.longest = MAX(seen.longest, numeral.length);
        seen.has_letters |= strspn(numeral.digits, G_CSET_DIGITS "_") < numeral.length;
        seen.only_bits &= strspn(numeral.digits, "01") == numeral.length;
        seen.padded |= numeral.digits[0] == '0' && numeral.length > 1;
        seen.base_matters |= numeral.length - strspn(numeral.digits, "0") > 1;
    }
    return seen;
}

/* The base of the entries that have no prefix. */
static bool infer_base(const struct sbox_list *list, unsigned *base, struct error *err)
{
    const struct spelling seen = spelling_of(list, 0);
    *base = seen.has_letters ? 16 : 10;
    return seen.has_letters || !seen.base_matters || (list->is_array && !seen.padded) ||
           refuse_at(err, sbox_entry_at(list, 0)->line,
                     "the numbers could be decimal or hex; give --sbox-base 10 or 16%s",
                     seen.only_bits ? ", or put 0b before each if they are binary" : "");
}

static bool read_numbers(GArray *values, const struct sbox_list *list, unsigned base,
                         struct error *err)
{
    if (!base && !infer_base(list, &base, err))
        return false;
    const struct spelling plain = spelling_of(list, 0);
    for (size_t k = 0; k < list->entries->len; k++) {
        const struct sbox_entry *entry = sbox_entry_at(list, k);
        struct numeral numeral;
        if (!numeral_split(&numeral, entry->word))
            return refuse_at(err, entry->line, "'%.40s' is not a number", entry->word);
        if (!numeral.base && numeral.length > 2 && g_str_has_prefix(entry->word, "0b") &&
            2 * plain.count <= list->entries->len)
            return refuse_at(err, entry->line, "'%.40s' is not a binary number", entry->word);
        /* Among hex words of its length, 0b10 is one more of them. */
        if (numeral.base == 2 && base == 16 && plain.longest >= strlen(entry->word) &&
            is_plain_hex(entry->word))
            numeral = (struct numeral){entry->word, strlen(entry->word), 16};
        const unsigned own_base = numeral.base ? numeral.base : base;
        guint64 value;
        if (!numeral_value(numeral, own_base, &value))
            return refuse_at(err, entry->line, "'%.40s' is not a %s number of up to 64 bits",
                             entry->word,
                             own_base == 16   ? "hex"
                             : own_base == 10 ? "decimal"
                                              : "valid");
        g_array_append_val(values, value);
    }
    return true;
}

/* A name such as F4 is a hex number too. It is a name if it leaves a whole S-box of narrower
 * entries, or packed digits, behind it. */
static bool drop_hex_name(struct sbox_list *list, struct error *err)
{
    const struct sbox_entry first = *sbox_entry_at(list, 0);
    const guint others = list->entries->len - 1;
    if (list->name || others == 0 || !g_ascii_isalpha(*first.word) || !is_plain_hex(first.word))
        return true;
    const struct spelling rest = spelling_of(list, 1);
    const size_t length = strlen(first.word);
    const bool stands_out = length > rest.longest || rest.count == 0;
    if (others == 1 ? rest.longest >= MAX(MIN_PACKED_DIGITS, 2 * length)
                    : __builtin_popcount(others) == 1 &&
                          (stands_out || sbox_entry_at(list, 1)->line > first.line)) {
        g_array_remove_index(list->entries, 0);
        return true;
    }
    return !stands_out || others < 7 || rest.count == 0 || __builtin_popcount(others + 1) != 1 ||
           refuse_at(err, first.line,
                     "'%.40s' could be a name before %u entries, or an entry; if it is an entry, "
                     "write 0x before it",
                     first.word, others);
}

static bool read_packed(GArray *values, const struct sbox_entry *packed, struct error *err)
{
    return unpack_permutation(values, packed->word) ||
           refuse_at(
               err, packed->line,
               "cannot tell how many digits make an entry, %s; put blanks between the entries",
               is_plain_hex(packed->word) ? "as they form no permutation"
                                          : "or at which end entry 0 is");
}

/* The length of the list's rows; 0 unless there are several, all alike. */
static size_t row_length(const struct sbox_list *list)
{
    size_t length = 1;
    while (length < list->entries->len && !sbox_entry_at(list, length)->starts_row)
        length++;
    for (size_t k = 0; k < list->entries->len; k++)
        if (sbox_entry_at(list, k)->starts_row != (k % length == 0))
            return 0;
    return length < list->entries->len && list->entries->len % length == 0 ? length : 0;
}

static bool counts_up(const guint64 *values, size_t count, size_t step)
{
    for (size_t k = 0; k < count; k++)
        if (values[k * step] != k)
            return false;
    return true;
}

/* Papers print the inputs beside the outputs, and ciphers keep several S-boxes in one array. */
static void heed_rows(GArray *values, const struct sbox_list *list, const struct text *text,
                      const struct read_options *options)
{
    const size_t length = row_length(list), rows = length ? values->len / length : 0;
    const size_t line = sbox_entry_at(list, 0)->line;
    guint64 *entries = &g_array_index(values, guint64, 0);
    const bool beside = length == 2 && rows >= 8 && counts_up(entries, rows, 2);
    const bool above = rows == 2 && length >= 8 && counts_up(entries, length, 1) &&
                       !counts_up(entries, values->len, 1);
    if (beside || above) {
        for (size_t k = 0; k < values->len / 2; k++)
            entries[k] = entries[beside ? 2 * k + 1 : length + k];
        g_array_set_size(values, values->len / 2);
        warn_about(text, options,
                   "line %zu: the first %s counts up from 0, so it is taken for the inputs", line,
                   beside ? "column" : "row");
        return;
    }
    bool separate = length >= 8;
    for (size_t row = 0; separate && row < rows; row++)
        separate = is_permutation(entries + row * length, length);
    if (separate)
        warn_about(text, options,
                   "line %zu: each of the %zu rows is a permutation, but they are read as one "
                   "S-box, row after row; if they are several, keep one",
                   line, rows);
}

static bool read_values(GArray *values, struct sbox_list *list, const struct text *text,
                        const struct read_options *options, struct error *err)
{
    if (!drop_hex_name(list, err))
        return false;
    const struct sbox_entry *first = sbox_entry_at(list, 0);
    if (list->entries->len == 1 && strlen(first->word) >= MIN_PACKED_DIGITS &&
        is_numeral(first->word))
        return read_packed(values, first, err);
    if (!read_numbers(values, list, options->sbox_base, err))
        return false;
    heed_rows(values, list, text, options);
    return __builtin_popcount(values->len) == 1 ||
           refuse_at(err, first->line, "%u entries; an S-box has a power of two", values->len);
}

/* A paper's row of inputs, "x 0 1 2 ...", above the row of outputs. */
static bool lists_inputs(const struct sbox_list *list, const struct sbox_list *next)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint64));
    struct error ignored;
    return !list->is_array && list->entries->len == next->entries->len &&
           read_numbers(values, list, spelling_of(list, 0).has_letters ? 16 : 10, &ignored) &&
           counts_up(&g_array_index(values, guint64, 0), values->len, 1);
}

static struct sbox_list *choose_list(GArray *lists, const struct read_options *options,
                                     struct error *err)
{
    if (lists->len == 0) {
        refuse(err, "the file has no entries");
        return NULL;
    }
    struct sbox_list *list = &g_array_index(lists, struct sbox_list, 0);
    if (lists->len == 1 || (lists->len == 2 && lists_inputs(list, list + 1)))
        return list + lists->len - 1;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint k = 0; k < lists->len; k++) {
        if (list[k].name && g_strcmp0(list[k].name, options->top) == 0)
            return &list[k];
        if (list[k].name)
            g_string_append_printf(
                names, "%s'%s'", names->len ? ", " : ", or give --top with one of ", list[k].name);
    }
    refuse_at(err, sbox_entry_at(list + 1, 0)->line,
              "the file holds more than one S-box, and the second starts here; keep one%s",
              names->str);
    return NULL;
}

static bool fill_table(struct table *table, const GArray *values, unsigned outputs,
                       struct error *err)
{
    const guint64 *entries = &g_array_index(values, guint64, 0);
    guint64 largest = 0;
    for (size_t row = 0; row < values->len; row++)
        largest = MAX(largest, entries[row]);
    const unsigned needed = g_bit_storage(largest);
    if (outputs && outputs < needed)
        return refuse(err, "--outputs is %u, but the entry 0x%" PRIx64 " needs %u bits", outputs,
                      largest, needed);
    if (!table_init_full(table, (unsigned)__builtin_ctz(values->len), MAX(outputs, needed), err))
        return false;
    for (unsigned bit = 0; bit < table->ports.num_outputs; bit++)
        for (size_t row = 0; row < values->len; row++)
            table_set(table, row, bit, bit < needed && entries[row] >> bit & 1 ? VALUE_1 : VALUE_0);
    return true;
}

bool read_sbox(struct design *design, struct text *text, const struct read_options *options,
               struct error *err)
{
    g_autoptr(GStringChunk) words = g_string_chunk_new(4096);
    g_autoptr(GArray) lists = sbox_lists_find(text, words);
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint64));
    struct sbox_list *list = choose_list(lists, options, err);
    design->has_table = list && read_values(values, list, text, options, err) &&
                        fill_table(&design->table, values, options->outputs, err);
    return design->has_table;
}

/* Numbers only, as many as an S-box has, and too few of them bits to be a table with an error. */
static bool resembles_sbox(const struct sbox_list *list)
{
    const guint count = list->entries->len;
    if (count == 1)
        return is_packed_permutation(sbox_entry_at(list, 0)->word);
    size_t bits = 0;
    for (size_t k = 0; k < count; k++) {
        const char *word = sbox_entry_at(list, k)->word;
        if (!is_numeral(word))
            return false;
        bits += word[strspn(word, "01")] == '\0';
    }
    return __builtin_popcount(count) == 1 && 2 * bits < count;
}

bool read_or_suggest_sbox(format_reader *read, struct design *design, struct text *text,
                          const struct read_options *options, struct error *err)
{
    enum { LARGEST_SBOX_BYTES = 1 << 20 };
    if (text->size > LARGEST_SBOX_BYTES)
        return read(design, text, options, err);
    struct text copy = text_from_memory(text->name, text->bytes, text->size);
    const bool ok = read(design, text, options, err);
    if (!ok) {
        blank_sbox_comments(&copy);
        g_autoptr(GStringChunk) words = g_string_chunk_new(4096);
        g_autoptr(GArray) lists = sbox_lists_find(&copy, words);
        const struct sbox_list *list = (const struct sbox_list *)lists->data;
        if (lists->len > 0 && resembles_sbox(list))
            refuse_at(err, sbox_entry_at(list, 0)->line,
                      "this is a list of S-box entries, not rows of bits; give --format sbox");
    }
    text_free(&copy);
    return ok;
}
