#include "io/builtin_sboxes.h"

#include <glib.h>

/* As FIPS 46-3 prints them: four rows of 16 entries, here in hex. */
static const char *const des_boxes[DES_BOXES][4] = {
    {"e4d12fb83a6c5907", "0f74e2d1a6cb9538", "41e8d62bfc973a50", "fc8249175b3ea06d"},
    {"f18e6b34972dc05a", "3d47f28ec01a69b5", "0e7ba4d158c6932f", "d8a13f42b67c05e9"},
    {"a09e63f51dc7b428", "d709346a285ecbf1", "d6498f30b12c5ae7", "1ad069874fe3b52c"},
    {"7de3069a1285bc4f", "d8b56f03472c1ae9", "a690cb7df13e5284", "3f06a1d8945bc72e"},
    {"2c417ab6853fd0e9", "eb2c47d150fa3986", "421bad78f9c5630e", "b8c71e2d6f09a453"},
    {"c1af92680d34e75b", "af427c9561de0b38", "9ef528c3704a1db6", "432c95fabe17608d"},
    {"4b2ef08d3c975a61", "d0b7491ae35c2f86", "14bdc37eaf680592", "6bd814a7950fe23c"},
    {"d2846fb1a93e50c7", "1fd8a374c56b0e92", "7b419ce206adf358", "21e74a8dfc90356b"},
};

/* The outer two bits choose the row, and the inner four the column. */
unsigned des_entry(unsigned box, unsigned input)
{
    const unsigned row = (input >> 4 & 2) | (input & 1), column = input >> 1 & 15;
    return (unsigned)g_ascii_xdigit_value(des_boxes[box - 1][row][column]);
}

unsigned present_entry(unsigned box, unsigned input)
{
    (void)box;
    return (unsigned)g_ascii_xdigit_value("c56b90ad3ef84712"[input]);
}

/* Modulo x^8 + x^4 + x^3 + x + 1. */
static unsigned field_product(unsigned a, unsigned b)
{
    unsigned product = 0;
    for (; b; b >>= 1, a = a << 1 ^ (a & 0x80 ? 0x11b : 0))
        product ^= b & 1 ? a : 0;
    return product;
}

/* FIPS 197: the inverse, which is the 254th power, and then an affine map. */
unsigned aes_entry(unsigned box, unsigned input)
{
    (void)box;
    unsigned inverse = 1;
    for (unsigned square = input, k = 1; k < 8; k++) {
        square = field_product(square, square);
        inverse = field_product(inverse, square);
    }
    const unsigned shifts = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
    return (shifts ^ shifts >> 8 ^ 0x63) & 0xff;
}
