#include "io/circuits/flip_flops.h"

#include <glib.h>

bool names_flip_flop(const char *cell)
{
    static const char pattern[] = "dff|latch|flop|(^|[$_])(ff|sr)(_|$)" /* Yosys, and most others */
                                  "|^(fd|ld)([rscpe]{1,3}|[0-9].*)?$"   /* Xilinx and LSI */
                                  "|(^|__)(s?e?df[a-z]{1,4}[_0-9]|dl[xr])"; /* standard cells */
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool is_yosys_flip_flop(const char *cell)
{
    static const char pattern[] = "^\\$(_(S|AL)?DFF|_DLATCH|_SR_|_FF_$" /* of one bit */
                                  "|(a|al|s)?dff[a-z]*$|a?dlatch(sr)?$|sr$|ff$)";
    return *cell == '$' && g_regex_match_simple(pattern, cell, G_REGEX_RAW, 0);
}

bool is_yosys_gate(const char *cell)
{
    return cell[0] == '$' && cell[1] == '_' && g_ascii_isupper(cell[2]);
}
