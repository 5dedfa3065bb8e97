#include "run/duration.h"

#include <glib.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_DOLLAR_ENDONLY | G_REGEX_RAW, 0);
}

static double read_with_unit(const char *text)
{
    char *unit = NULL;
    const double number = g_ascii_strtod(text, &unit);
    return number * (*unit == 'd' ? DAY : *unit == 'h' ? HOUR : *unit == 'm' ? MINUTE : 1);
}

static double read_clock(const char *text)
{
    static const double units[] = {1, MINUTE, HOUR, DAY};
    g_auto(GStrv) fields = g_strsplit_set(text, "-:", G_N_ELEMENTS(units));
    const unsigned count = g_strv_length(fields);
    double seconds = 0;
    for (unsigned unit = 0; unit < count && unit < G_N_ELEMENTS(units); unit++)
        seconds += units[unit] * g_ascii_strtod(fields[count - 1 - unit], NULL);
    return seconds;
}

bool duration_parse(const char *text, double *seconds, struct error *err)
{
    if (matches("^(\\d{1,9}(\\.\\d*)?|\\.\\d+)[smhd]?$", text))
        *seconds = read_with_unit(text);
    else if (matches("^(\\d{1,9}(:[0-5]\\d){1,2}|\\d{1,6}-\\d\\d?(:[0-5]\\d){2})$", text))
        *seconds = read_clock(text);
    else
        return refuse(err, "'%s' is not a duration such as 30, 30s, 5m, 2h or 1:30:00", text);
    return true;
}
