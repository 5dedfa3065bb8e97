#include "io/tables/sbox.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

struct entry {
    const char *digits;
    size_t line;
};

static void blank_out(char *start, const char *end)
{
    for (; start < end; start++)
        *start = *start == '\n' ? '\n' : ' ';
}

static void blank_out_comments(char *text)
{
    for (char *c = text; *c; c++) {
        char *end = c;
        if (*c == '#' || g_str_has_prefix(c, "//"))
            end = strchrnul(c, '\n');
        else if (c[0] == '/' && c[1] == '*')
            end = (end = strstr(c + 2, "*/")) ? end + 2 : strchr(c, '\0');
        blank_out(c, end);
    }
}

/* Leaves only the numbers, each on its line. Returns whether they were a program's array. */
static bool blank_out_syntax(char *text)
{
    blank_out_comments(text);
    const char *declaration_end = strpbrk(text, "={");
    if (declaration_end)
        blank_out(text, declaration_end + 1);
    const bool array = declaration_end || strchr(text, '[');
    g_strdelimit(text, ",;{}[]()", ' ');
    return array;
}

static bool has_hex_prefix(const char *digits)
{
    return g_ascii_strncasecmp(digits, "0x", 2) == 0;
}

static bool is_hex(const char *digits)
{
    return digits[strspn(digits, hex_digits)] == '\0';
}

/* The base of the entries that have no 0x, or 0 if it matters and nothing shows it. */
static unsigned infer_base(const GArray *entries, bool array)
{
    bool matters = false, padded = false;
    for (size_t i = 0; i < entries->len; i++) {
        const char *digits = g_array_index(entries, struct entry, i).digits;
        if (!is_hex(digits))
            continue;
        if (strpbrk(digits, "abcdefABCDEF"))
            return 16;
        matters |= strlen(digits + strspn(digits, "0")) > 1;
        padded |= digits[0] == '0' && digits[1];
    }
    return !matters || (array && !padded) ? 10 : 0;
}

static bool read_numbers(GArray *values, const GArray *entries, unsigned base, struct error *err)
{
    if (base == 0)
        return refuse(err, "the numbers could be decimal or hex; give --sbox-base 10 or 16");
    for (size_t i = 0; i < entries->len; i++) {
        const struct entry *entry = &g_array_index(entries, struct entry, i);
        const bool prefixed = has_hex_prefix(entry->digits);
        guint64 value;
        if (!g_ascii_string_to_unsigned(entry->digits + (prefixed ? 2 : 0), prefixed ? 16 : base, 0,
                                        G_MAXUINT64, &value, NULL))
            return refuse_at(err, entry->line, "'%.40s' is not a %s number of up to 64 bits",
                             entry->digits, prefixed || base == 16 ? "hex" : "decimal");
        g_array_append_val(values, value);
    }
    return true;
}

/* The digits of a lone long word, which may follow a name; else NULL. */
static const struct entry *packed_entry(const GArray *entries)
{
    if (entries->len > 2)
        return NULL;
    const struct entry *first = &g_array_index(entries, struct entry, 0);
    const struct entry *last = first + entries->len - 1;
    const bool named = first == last || !(is_hex(first->digits) || has_hex_prefix(first->digits));
    return named && is_hex(last->digits) && strlen(last->digits) >= 8 ? last : NULL;
}

static bool unpack_permutation(GArray *values, const char *digits, size_t digits_each)
{
    const size_t count = strlen(digits) / digits_each;
    bool seen[256] = {false};
    g_array_set_size(values, 0);
    for (size_t i = 0; i < count; i++) {
        guint64 value = 0;
        for (size_t k = 0; k < digits_each; k++)
            value = 16 * value + (guint64)g_ascii_xdigit_value(*digits++);
        if (value >= count || seen[value])
            return false;
        seen[value] = true;
        g_array_append_val(values, value);
    }
    return *digits == '\0';
}

/* Packed digits do not show where an entry ends, but at most one reading is a permutation. */
static bool read_packed(GArray *values, const struct entry *packed, struct error *err)
{
    return unpack_permutation(values, packed->digits, 1) ||
           unpack_permutation(values, packed->digits, 2) ||
           refuse_at(err, packed->line,
                     "cannot tell how many digits make an entry, as they form no permutation; put "
                     "blanks between the entries");
}

static bool fill_table(struct table *table, const GArray *values, unsigned outputs,
                       struct error *err)
{
    if (__builtin_popcount(values->len) != 1)
        return refuse(err, "%u entries; an S-box has a power of two", values->len);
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
    const bool array = blank_out_syntax(text->bytes);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
    for (char *line; (line = text_next_line(text));)
        for (struct entry entry = {.line = text->line}; (entry.digits = next_word(&line));)
            g_array_append_val(entries, entry);
    if (entries->len == 0)
        return refuse(err, "the file has no entries");

    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint64));
    const struct entry *packed = packed_entry(entries);
    const unsigned base = options->sbox_base ? options->sbox_base : infer_base(entries, array);
    design->has_table =
        (packed ? read_packed(values, packed, err) : read_numbers(values, entries, base, err)) &&
        fill_table(&design->table, values, options->outputs, err);
    return design->has_table;
}
