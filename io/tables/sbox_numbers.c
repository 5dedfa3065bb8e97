#include "io/tables/sbox_numbers.h"

#include "core/memory.h"

#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

/* Of C, Python, Rust and Verilog. 0b is also the start of a hex number, so it needs bits. */
static unsigned take_prefix(const char **word)
{
    static const struct {
        const char *text;
        unsigned base;
    } prefixes[] = {{"0x", 16}, {"0o", 8}, {"0b", 2}, {"'h", 16}, {"'d", 10}, {"'o", 8}, {"'b", 2}};
    const char *after_size = *word + strspn(*word, G_CSET_DIGITS);
    const char *start = *after_size == '\'' ? after_size : *word;
    for (size_t k = 0; k < COUNT_OF(prefixes); k++) {
        if (g_ascii_strncasecmp(start, prefixes[k].text, 2) != 0)
            continue;
        const size_t bits = strspn(start + 2, "01_");
        if (prefixes[k].base == 2 && (bits == 0 || g_ascii_isxdigit(start[2 + bits])))
            return 0;
        *word = start + 2;
        return prefixes[k].base;
    }
    return 0;
}

/* C's U and L, or a Rust type such as u8. */
static bool is_suffix(const char *text)
{
    static const char *const types[] = {"u8", "u16", "u32", "u64", "usize", "i32", "i64", NULL};
    return (strlen(text) <= 3 && !text[strspn(text, "uUlL")]) || g_strv_contains(types, text);
}

bool numeral_split(struct numeral *numeral, const char *word)
{
    const bool starts_with_digit = g_ascii_isdigit(*word);
    numeral->base = take_prefix(&word);
    numeral->digits = word;
    numeral->length = strspn(word, starts_with_digit ? HEX_DIGITS "_" : HEX_DIGITS);
    const char *suffix = word + numeral->length;
    return g_ascii_isxdigit(*word) && (!*suffix || (starts_with_digit && is_suffix(suffix)));
}

bool is_numeral(const char *word)
{
    struct numeral numeral;
    return numeral_split(&numeral, word);
}

bool numeral_value(struct numeral numeral, unsigned base, guint64 *value)
{
    g_autoptr(GString) digits = g_string_new_len(numeral.digits, (gssize)numeral.length);
    g_string_replace(digits, "_", "", 0);
    return g_ascii_string_to_unsigned(digits->str, base, 0, G_MAXUINT64, value, NULL);
}

bool is_plain_hex(const char *word)
{
    return word[strspn(word, HEX_DIGITS)] == '\0';
}

bool is_permutation(const guint64 *values, size_t count)
{
    g_autofree bool *seen = allocate(count, sizeof *seen);
    for (size_t k = 0; k < count; k++) {
        if (values[k] >= count || seen[values[k]])
            return false;
        seen[values[k]] = true;
    }
    return true;
}

bool unpack_permutation(GArray *values, const char *word)
{
    const size_t length = strlen(word);
    if (length < MIN_PACKED_DIGITS || length % 2 || !is_plain_hex(word))
        return false;
    for (size_t digits = 1; digits <= 2; digits++) {
        g_array_set_size(values, (guint)(length / digits));
        guint64 *entries = &g_array_index(values, guint64, 0);
        for (size_t k = 0; k < values->len; k++)
            numeral_value((struct numeral){word + k * digits, digits, 16}, 16, &entries[k]);
        if (is_permutation(entries, values->len))
            return true;
    }
    return false;
}

bool is_packed_permutation(const char *word)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(guint64));
    return unpack_permutation(values, word);
}
