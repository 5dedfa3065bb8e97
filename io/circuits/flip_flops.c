#include "io/circuits/flip_flops.h"

#include "io/text.h"

#include <glib.h>

bool names_flip_flop(const char *cell)
{
    static const char pattern[] = "dff|latch|flop|(^|[$_])(ff|sr)(_|$)" /* Yosys, and most others */
                                  "|^(fd|ld)([rscpe]{1,3}|[0-9].*)?$"   /* Xilinx and LSI */
                                  "|(^|__)(s?e?df[a-z]{1,4}[_0-9]|dl[xr])"; /* standard cells */
    return g_regex_match_simple(pattern, cell, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool names_clock(const char *pin)
{
    return g_ascii_strncasecmp(pin, "clk", 3) == 0 || g_ascii_strcasecmp(pin, "ck") == 0 ||
           g_ascii_strcasecmp(pin, "clock") == 0;
}

bool refuse_flip_flop(struct error *err, size_t line, const char *sign)
{
    return refuse_at(err, line,
                     "a flip-flop or latch (%.60s); only combinational circuits can be read, so "
                     "give the logic between the registers alone",
                     sign);
}
