#include "io/tables/list_header.h"

#include <glib.h>
#include <string.h>

static bool read_count(struct header_count *count, const char *keyword, char *arguments,
                       unsigned low, unsigned high, size_t line, struct error *err)
{
    if (count->line)
        return refuse_at(err, line, "%s was already given on line %zu", keyword, count->line);
    const char *digits = g_strstrip(g_strdelimit(arguments, ",;", ' '));
    guint64 value;
    if (!g_ascii_string_to_unsigned(digits, 10, low, high, &value, NULL))
        return refuse_at(err, line, "%s takes a number from %u to the limit of %u, not '%.40s'",
                         keyword, low, high, digits);
    *count = (struct header_count){line, value};
    return true;
}

static bool read_width(struct list_header *header, struct cubes *cubes, const char *keyword,
                       char *arguments, size_t line, struct error *err)
{
    const unsigned most_inputs = header->may_be_circuit ? MAX_CIRCUIT_INPUTS : MAX_INPUTS;
    const unsigned most_outputs = header->may_be_circuit ? MAX_CIRCUIT_OUTPUTS : MAX_OUTPUTS;
    const bool ok =
        strcmp(keyword, ".i") == 0
            ? read_count(&header->inputs, keyword, arguments, 0, most_inputs, line, err)
            : read_count(&header->outputs, keyword, arguments, 1, most_outputs, line, err);
    if (ok && header->inputs.line && header->outputs.line) {
        cubes_init_any(cubes, header->inputs.value, header->outputs.value);
        cubes->may_be_circuit = header->may_be_circuit;
    }
    return ok;
}

bool list_header_read(struct list_header *header, struct cubes *cubes, const char *keyword,
                      char *arguments, const struct text *text, const struct read_options *options,
                      struct error *err)
{
    if (strcmp(keyword, ".i") == 0 || strcmp(keyword, ".o") == 0)
        return read_width(header, cubes, keyword, arguments, text->line, err);
    if (strcmp(keyword, ".p") == 0 || strcmp(keyword, ".t") == 0)
        return read_count(&header->entries, keyword, arguments, 0, MAX_LISTED_ROWS, text->line,
                          err);
    if (strcmp(keyword, ".e") == 0 || strcmp(keyword, ".end") == 0)
        header->ended = true;
    else
        warn_about(text, options, "line %zu: ignoring the unknown keyword %.40s", text->line,
                   keyword);
    return true;
}

bool list_header_finish(const struct list_header *header, const struct cubes *cubes, size_t entries,
                        const struct text *text, const struct read_options *options,
                        struct error *err)
{
    if (!list_started(cubes))
        return refuse(err, "no line gives the number of %s",
                      header->inputs.line ? "outputs (.o M)" : "inputs (.i N)");
    if (header->entries.line && header->entries.value != entries)
        warn_about(text, options, "line %zu: the header counts %zu entries, but the file has %zu",
                   header->entries.line, header->entries.value, entries);
    return true;
}
