/* Pairs of literals that are operands of several supergates, and so need to be joined only once. */
#pragma once
#include "core/map.h"
#include "netlist/regrouping/supergates.h"

enum { MOST_PAIRED = 24 }; /* operands of one supergate among which pairs are sought */

struct common_pairs {
    struct map pairs[2]; /* of ANDs and of XORs */
    bool *is_member;     /* by node: it is in some pair */
};

struct common_pairs find_common_pairs(const struct supergates *supergates);
void common_pairs_free(struct common_pairs *common);

static inline uint64_t operands_key(uint32_t a, uint32_t b)
{
    return pair_key(greater(a, b), lesser(a, b));
}

static inline bool is_common_pair(const struct common_pairs *common, bool is_xor, uint32_t a,
                                  uint32_t b)
{
    return map_get(common->pairs + is_xor, operands_key(a, b)) != MAP_ABSENT;
}
