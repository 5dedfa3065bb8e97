/* The ways in which an S-box's entries are spelt. */
#pragma once
#include <glib.h>
#include <stdbool.h>

enum { MIN_PACKED_DIGITS = 8 };

struct numeral {
    const char *digits; /* without prefix and suffix, and so not always followed by a NUL */
    size_t length;
    unsigned base; /* 0 if no prefix shows it */
};

/* Splits a word such as C, 12U, 0b1100, 0x0c_u8 or 4'hC. False if it is no number in any base. */
bool numeral_split(struct numeral *numeral, const char *word);
bool is_numeral(const char *word);
/* False if a digit is not of that base, or the number has more than 64 bits. */
bool numeral_value(struct numeral numeral, unsigned base, guint64 *value);

bool is_plain_hex(const char *word);
/* Packed digits do not show where an entry ends, but at most one reading is a permutation.
 * Fills `values`, of guint64, with that. */
bool unpack_permutation(GArray *values, const char *word);
bool is_packed_permutation(const char *word);
/* Whether the values are 0 to count - 1 in some order. */
bool is_permutation(const guint64 *values, size_t count);
