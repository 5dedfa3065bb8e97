#include "core/products.h"

#include "core/truth_words.h"

enum { MOST_HALF_WORDS = 1 << (MOST_COVER_VARIABLES - 1 - WORD_VARIABLES) };

static uint32_t with_literal(uint32_t cube, unsigned variable, bool value)
{
    return cube | 1U << (2 * variable + !value);
}

/* Adds cubes, each times `cube`, that cover `least` and stay within `most`. Returns their rows. */
static uint64_t cover_word(struct products *cover, uint64_t least, uint64_t most,
                           unsigned variables, uint32_t cube)
{
    if (!least || cover->count > MOST_CUBES)
        return 0;
    if (most == UINT64_MAX || !variables) {
        if (cover->count++ < MOST_CUBES)
            cover->cubes[cover->count - 1] = cube;
        return UINT64_MAX;
    }
    const unsigned top = variables - 1;
    uint64_t covered = 0, left = 0, allowed = UINT64_MAX;
    for (unsigned value = 0; value < 2; value++) {
        const uint64_t needed = word_cofactor(least, top, value);
        const uint64_t own = word_cofactor(most, top, value);
        const uint64_t rows = cover_word(cover, needed & ~word_cofactor(most, top, !value), own,
                                         top, with_literal(cube, top, value));
        covered |= rows & (value ? variable_rows(top) : ~variable_rows(top));
        left |= needed & ~rows;
        allowed &= own;
    }
    return covered | cover_word(cover, left, allowed, top, cube);
}

static void cover_rows(struct products *cover, const uint64_t *least, const uint64_t *most,
                       unsigned variables, uint32_t cube, uint64_t *covered)
{
    if (variables <= WORD_VARIABLES) {
        *covered = cover_word(cover, *least, *most, variables, cube);
        return;
    }
    const unsigned top = variables - 1;
    const size_t half = words_for(top);
    uint64_t needed[MOST_HALF_WORDS] = {0}, allowed[MOST_HALF_WORDS] = {0};
    uint64_t shared[MOST_HALF_WORDS] = {0};
    for (unsigned value = 0; value < 2; value++) {
        uint64_t any = 0;
        for (size_t w = 0; w < half; w++) {
            any |= needed[w] = least[value * half + w] & ~most[!value * half + w];
            covered[value * half + w] = 0;
        }
        if (any && cover->count <= MOST_CUBES)
            cover_rows(cover, needed, most + value * half, top, with_literal(cube, top, value),
                       covered + value * half);
    }
    for (size_t w = 0; w < half; w++) {
        needed[w] = (least[w] & ~covered[w]) | (least[half + w] & ~covered[half + w]);
        allowed[w] = most[w] & most[half + w];
    }
    cover_rows(cover, needed, allowed, top, cube, shared);
    for (size_t w = 0; w < 2 * half; w++)
        covered[w] |= shared[w % half];
}

void find_cover(const uint64_t *rows, unsigned variables, struct products *cover)
{
    uint64_t covered[2 * MOST_HALF_WORDS];
    cover->count = 0;
    const uint64_t filled = fill_word(*rows, variables);
    if (variables < WORD_VARIABLES)
        rows = &filled;
    cover_rows(cover, rows, rows, variables, 0, covered);
}
