#include "io/tables/pla.h"

#include "io/comment.h"
#include "io/port_names.h"
#include "io/tables/list_header.h"
#include "io/tables/rows.h"

#include "core/memory.h"
#include "io/tables/cubes_read.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char separators[] = " \t\f|,;";
static const char input_symbols[] = "01-2xX";
static const char output_symbols[] = "01-2xX4~3";
static const char phase_comment[] = "#.phase"; /* the one comment that means something */

struct pla_type {
    const char *name;
    const char *meanings; /* of each of output_symbols, as cubes_add takes them; '?' if unclear */
    enum table_value unlisted;
};

static const struct pla_type types[] = {
    {"fd", "~1----1~~", VALUE_0},     {"f", "~1~~~~1~~", VALUE_0}, {"fr", "01~~~~1~?", VALUE_FREE},
    {"fdr", "01----1~?", VALUE_FREE}, {"r", "0~~~~~~~?", VALUE_1}, {"dr", "0~----~~?", VALUE_1},
};

struct pla {
    struct text *text;
    const struct read_options *options;
    struct cubes *cubes; /* initialised once .i and .o are known */
    struct list_header header;
    const struct pla_type *type;
    char meaning[2][256]; /* of a character among the inputs, and among the outputs; 0 if none */
    size_t cube_line;
    GString *cube; /* as far as it is filled */
};

/* `keyword` is followed by a blank or by the end of the text. */
static bool starts_with_keyword(const char *line, const char *keyword)
{
    const size_t length = strlen(keyword);
    return g_ascii_strncasecmp(line, keyword, length) == 0 && !g_ascii_isgraph(line[length]);
}

/* A name may hold a #, or even start with one, so on their lines the names are counted off. */
static char *after_names(char *line, unsigned long names)
{
    line += strcspn(line, " \t\n");
    for (; names > 0; names--) {
        line += strspn(line, " \t");
        const size_t length = strcspn(line, " \t\n");
        if (length == 0 || starts_with_keyword(line, "#"))
            break;
        line += length;
    }
    return line;
}

void blank_pla_comments(struct text *text)
{
    unsigned long inputs = 0, outputs = 0;
    const char *last = text->bytes + text->size;
    for (char *line = text->bytes, *end; line < last; line = end + 1) {
        end = text_line_end(text, line);
        line += strspn(line, separators);
        if (starts_with_keyword(line, ".i"))
            inputs = strtoul(line + 2, NULL, 10);
        else if (starts_with_keyword(line, ".o"))
            outputs = strtoul(line + 2, NULL, 10);
        else if (starts_with_keyword(line, ".ilb"))
            line = after_names(line, inputs);
        else if (starts_with_keyword(line, ".ob"))
            line = after_names(line, outputs);
        else if (starts_with_keyword(line, ".e") || starts_with_keyword(line, ".end"))
            blank_out(end, last);
        else if (starts_with_keyword(line, phase_comment))
            line += strlen(phase_comment);
        char *hash = memchr(line, '#', (size_t)(end - line));
        if (hash)
            blank_out(hash, end);
    }
}

static void set_type(struct pla *pla, const struct pla_type *type)
{
    pla->type = type;
    for (size_t i = 0; input_symbols[i]; i++)
        pla->meaning[0][(size_t)input_symbols[i]] = "01----"[i];
    for (size_t i = 0; output_symbols[i]; i++)
        pla->meaning[1][(size_t)output_symbols[i]] =
            type->meanings[i] == '?' ? '\0' : type->meanings[i];
}

static bool read_type(struct pla *pla, char *arguments, struct error *err)
{
    const char *name = next_word(&arguments);
    if (pla->cubes->count > 0)
        return refuse_at(err, pla->text->line, ".type must come before the first cube");
    for (size_t i = 0; name && i < COUNT_OF(types); i++)
        if (g_ascii_strcasecmp(name, types[i].name) == 0) {
            set_type(pla, &types[i]);
            return true;
        }
    return refuse_at(err, pla->text->line,
                     ".type %.40s is not supported; the types are f, fd, fr, fdr, r and dr",
                     name ? name : "with no name");
}

/* How many characters of a cube the line holds; 0 if it holds anything else. */
static size_t count_symbols(const char *line)
{
    size_t count = 0;
    for (; *line; line++)
        if (strchr(output_symbols, *line))
            count++;
        else if (!strchr(separators, *line))
            return 0;
    return count;
}

/* Names may run over lines, but a list that is too short must not swallow what follows it. */
static char *more_names(struct pla *pla)
{
    const struct ports *ports = &pla->cubes->ports;
    char *line = text_next_content(pla->text);
    const bool names =
        line && *line != '.' && count_symbols(line) != ports->num_inputs + ports->num_outputs;
    return names ? line : NULL;
}

static bool read_names(struct pla *pla, const char *keyword, char *rest, struct error *err)
{
    struct ports *ports = &pla->cubes->ports;
    const size_t line = pla->text->line;
    if (!list_started(pla->cubes))
        return refuse_at(err, line, "%s must come after .i and .o", keyword);
    const bool inputs = strcmp(keyword, ".ilb") == 0;
    const unsigned wanted = inputs ? ports->num_inputs : ports->num_outputs;
    for (unsigned count = 0; count < wanted;) {
        const char *name = next_word(&rest);
        if (name)
            ports_set_name(ports, (inputs ? 0 : ports->num_inputs) + count++, name);
        else
            rest = more_names(pla);
        if (!rest)
            return refuse_at(err, line, "%s needs %u names but has %u", keyword, wanted, count);
    }
    return !next_word(&rest) ||
           refuse_at(err, line, "%s needs %u names but has more", keyword, wanted);
}

static bool read_keyword(struct pla *pla, char *line, struct error *err)
{
    static const char *const unsupported[] = {".mv", ".kiss", ".symbolic", ".symbolic-output",
                                              NULL};
    static const char *const harmless[] = {".model", ".name", ".phase", ".pair", NULL};
    g_autofree char *keyword = g_ascii_strdown(next_word(&line), -1);
    if (strcmp(keyword, ".ilb") == 0 || strcmp(keyword, ".ob") == 0)
        return read_names(pla, keyword, line, err);
    if (strcmp(keyword, ".type") == 0)
        return read_type(pla, line, err);
    if (g_strv_contains(unsupported, keyword))
        return refuse_at(err, pla->text->line, "%s is not supported; only two-valued PLAs are",
                         keyword);
    return g_strv_contains(harmless, keyword) ||
           list_header_read(&pla->header, pla->cubes, keyword, line, pla->text, pla->options, err);
}

static bool refuse_symbol(const struct pla *pla, const char *at, struct error *err)
{
    if (pla->cube->len < pla->cubes->ports.num_inputs)
        return refuse_character(err, pla->text->line, at, "an input value (0, 1 or -)");
    if (*at == '3')
        return refuse_at(err, pla->text->line,
                         "tools disagree on what 3 means under .type %s; write 0 or ~",
                         pla->type->name);
    return refuse_character(err, pla->text->line, at, "an output value (0, 1, - or ~)");
}

/* A cube may wrap, so a missing character would shift all later ones. Ending every cube at the end
 * of a line catches that. */
static bool refuse_length(const struct pla *pla, struct error *err)
{
    return refuse_at(err, pla->cube_line,
                     "the cube that starts here does not have the %u inputs and %u outputs that "
                     ".i and .o give",
                     pla->cubes->ports.num_inputs, pla->cubes->ports.num_outputs);
}

static bool read_cube_part(struct pla *pla, const char *line, struct error *err)
{
    const size_t inputs = pla->cubes->ports.num_inputs;
    const size_t width = inputs + pla->cubes->ports.num_outputs;
    if (pla->cube->len == 0)
        pla->cube_line = pla->text->line;
    for (const char *c = line; *c; c++) {
        const char meaning = pla->meaning[pla->cube->len >= inputs][(unsigned char)*c];
        if (!meaning && strchr(separators, *c))
            continue;
        if (!meaning)
            return refuse_symbol(pla, c, err);
        if (pla->cube->len == width)
            return refuse_length(pla, err);
        g_string_append_c(pla->cube, meaning);
    }
    if (pla->cube->len == width) {
        cubes_add(pla->cubes, pla->cube_line, pla->cube->str);
        g_string_truncate(pla->cube, 0);
    }
    return true;
}

static bool read_line(struct pla *pla, char *line, struct error *err)
{
    line += strspn(line, separators);
    if (starts_with_keyword(line, phase_comment)) {
        warn_about(pla->text, pla->options,
                   "line %zu: Espresso complemented the outputs that are 0 in #.phase; they are "
                   "read as they stand",
                   pla->text->line);
        return true;
    }
    if (*line == '.')
        return pla->cube->len ? refuse_length(pla, err) : read_keyword(pla, line, err);
    if (list_started(pla->cubes))
        return read_cube_part(pla, line, err);
    const bool cube = count_symbols(line) > 0 && strpbrk(line, "01") && !strpbrk(line, "234");
    return !cube || refuse_at(err, pla->text->line, "a cube comes before .i and .o");
}

static bool read_cubes(struct cubes *cubes, struct text *text, const struct read_options *options,
                       struct error *err)
{
    g_autoptr(GString) cube = g_string_new(NULL);
    struct pla pla = {.text = text,
                      .options = options,
                      .cubes = cubes,
                      .header.may_be_circuit = true,
                      .cube = cube};
    set_type(&pla, &types[0]);
    for (char *line; !pla.header.ended && (line = text_next_line(text));)
        if (!read_line(&pla, line, err))
            return false;
    if (cube->len)
        return refuse_length(&pla, err);
    cubes->unlisted = pla.type->unlisted;
    cubes->free_wins = strchr(pla.type->name, 'd') != NULL;
    cubes->expect_all_rows = cubes->free_wins;
    return list_header_finish(&pla.header, cubes, cubes->count, text, options, err);
}

bool read_pla(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    return read_through_cubes(read_cubes, design, text, options, err);
}

static void print_names(FILE *stream, const char *keyword, char *const *names, unsigned count)
{
    if (count == 0)
        return;
    fputs(keyword, stream);
    for (unsigned port = 0; port < count; port++)
        fprintf(stream, " %s", names[port]);
    fputc('\n', stream);
}

bool write_pla(const struct table *table, const struct replacement *file,
               const struct write_options *options, G_GNUC_UNUSED struct error *err)
{
    const struct ports *ports = &table->ports;
    comment_write(file->stream, "#", options->provenance);
    fprintf(file->stream, ".i %u\n.o %u\n", ports->num_inputs, ports->num_outputs);
    if (ports->names) {
        /* ABC ends a name at a blank, a bar or a comment. */
        g_auto(GStrv) names = port_names_new(ports, &(struct name_rules){.forbidden = " |#"});
        print_names(file->stream, ".ilb", names, ports->num_inputs);
        print_names(file->stream, ".ob", names + ports->num_inputs, ports->num_outputs);
    }
    fprintf(file->stream, ".type fr\n.p %zu\n", count_rows_to_list(table));
    print_rows(file->stream, table, " ");
    fputs(".e\n", file->stream);
    return true;
}
