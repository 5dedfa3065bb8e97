#include "io/circuits/property_values.h"

#include <string.h>

enum { UNSIZED_WIDTH = 32, WIDEST_CONSTANT = 1 << 20 };

static bool append_decimal(GString *bits, const char *digits)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, UINT64_MAX, &number, NULL))
        return false;
    for (unsigned bit = g_bit_storage(number); bit-- > 0;)
        g_string_append_c(bits, number >> bit & 1 ? '1' : '0');
    return true;
}

static bool append_digits(GString *bits, const char *digits, unsigned digit_bits)
{
    for (const char *c = digits; *c; c++) {
        const bool is_unknown = *c == 'x' || *c == 'z';
        const unsigned digit = (unsigned)g_ascii_xdigit_value(*c);
        if (!is_unknown && digit >= 1u << digit_bits)
            return false;
        for (unsigned bit = digit_bits; bit-- > 0;)
            g_string_append_c(bits, is_unknown ? *c : "01"[digit >> bit & 1]);
    }
    return *digits != '\0';
}

/* `based` is what follows the quote. */
static bool append_based(GString *bits, const char *based)
{
    based += *based == 's';
    if (*based == 'd')
        return append_decimal(bits, based + 1);
    const unsigned digit_bits = *based == 'b' ? 1 : *based == 'o' ? 3 : *based == 'h' ? 4 : 0;
    return digit_bits && append_digits(bits, based + 1, digit_bits);
}

char *bits_of_verilog_constant(const char *constant)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *c = constant; *c; c++)
        if (*c != '_' && *c != ' ')
            g_string_append_c(plain, g_ascii_tolower(*c));
    char *quote = strchr(plain->str, '\'');
    g_autoptr(GString) bits = g_string_new(NULL);
    if (!(quote ? append_based(bits, quote + 1) : append_decimal(bits, plain->str)))
        return NULL;
    guint64 width = MAX(UNSIZED_WIDTH, bits->len);
    if (quote && quote > plain->str) {
        *quote = '\0';
        if (!g_ascii_string_to_unsigned(plain->str, 10, 1, WIDEST_CONSTANT, &width, NULL))
            return NULL;
    }
    if (width <= bits->len)
        return g_strdup(bits->str + bits->len - width);
    g_autofree char *fill =
        g_strnfill(width - bits->len, g_ascii_isdigit(bits->str[0]) ? '0' : bits->str[0]);
    return g_strconcat(fill, bits->str, NULL);
}

static bool is_one_string(const char *value)
{
    return *value == '"' &&
           g_regex_match_simple("^\"([^\"\\\\]++|\\\\.)*+\"$", value, G_REGEX_RAW, 0);
}

char *property_in_blif(const struct frame *frame, const struct property *property)
{
    const char *value = property->value;
    if (!frame->is_verilog || is_one_string(value))
        return g_strdup(value);
    if (!*value && !property->is_parameter)
        return g_strdup("1");
    return bits_of_verilog_constant(value);
}

char *property_in_verilog(const struct frame *frame, const struct property *property)
{
    const char *value = property->value;
    if (frame->is_verilog || !*value || is_one_string(value))
        return g_strdup(value);
    if (!value[strspn(value, "01xz")])
        return g_strdup_printf("%zu'b%s", strlen(value), value);
    return g_regex_match_simple("^-?[0-9]+\\.[0-9]+$", value, G_REGEX_RAW, 0) ? g_strdup(value)
                                                                              : NULL;
}
