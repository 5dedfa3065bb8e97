#include "cli/config.h"

#include "cli/names.h"
#include "io/text.h"

#include <glib.h>
#include <ini.h>
#include <string.h>

struct config {
    struct text text;
    enum command_id command;
    struct options *options;
    struct repeats *repeats;
    bool on_command_line[NUM_OPTIONS], in_section[NUM_OPTIONS];
    struct options unused; /* takes the values that do not count, so that they are still checked */
    struct error *err;
    bool failed;
};

/* A no-break space, as text copied from a web page has, becomes plain blanks on the way. */
static char *skip_blanks(char *at, const char *end)
{
    for (; at < end; at++) {
        if (strncmp(at, "\xc2\xa0", 2) == 0)
            blank_out(at, at + 2);
        if (!g_ascii_isspace(*at))
            break;
    }
    return at;
}

/* The first of `marks` from `at` on, or `end`. */
static char *find_mark(char *at, const char *end, const char *marks)
{
    while (at < end && !(*at && strchr(marks, *at)))
        at++;
    return at;
}

static char *find_mark_after_blank(char *at, char *end, char mark)
{
    for (; at + 1 < end; at++)
        if (g_ascii_isspace(at[0]) && at[1] == mark)
            return at + 1;
    return end;
}

static char *comment_start(char *line, char *end)
{
    line = skip_blanks(line, end);
    if (line == end || *line == '#' || *line == ';')
        return line;
    end = find_mark_after_blank(line, end, ';'); /* inih cuts there even between quotes */
    if (*line == '[')
        return find_mark(find_mark(line, end, "]"), end, "#;");
    char *equals = find_mark(line, end, "=:");
    char *value = skip_blanks(equals + (equals < end), end);
    const bool quoted = value < end && (*value == '"' || *value == '\'');
    char *closing = quoted ? memchr(value + 1, *value, (size_t)(end - value - 1)) : NULL;
    return closing ? find_mark(closing, end, "#;") : find_mark_after_blank(value, end, '#');
}

static void blank_comments(struct text *text)
{
    for (char *line = text->bytes; line < text->bytes + text->size;) {
        char *end = text_line_end(text, line);
        blank_out(comment_start(line, end), end);
        line = end + 1;
    }
}

/* Strips each line, as inih would take an indented one for more of the value before it. */
static char *next_line(char *buffer, int size, void *stream)
{
    struct config *config = stream;
    char *line = config->failed ? NULL : text_next_line(&config->text);
    if (!line)
        return NULL;
    const int room = size - (int)sizeof "\r\n";
    if (snprintf(buffer, (size_t)room + 1, "%s", g_strstrip(line)) <= room)
        return buffer;
    refuse_at(config->err, config->text.line, "longer than %d characters", room);
    config->failed = true;
    return NULL;
}

/* inih knows no quotes. */
static char *plain_value(const char *value)
{
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    return closing ? g_strndup(value + 1, (size_t)(closing - value - 1)) : g_strdup(value);
}

static bool apply(struct config *config, const char *section, const char *key, const char *value)
{
    enum command_id meant_for = NUM_COMMANDS;
    enum option_id id = 0;
    g_autofree char *name = g_strdelimit(g_ascii_strdown(key + strspn(key, "-"), -1), "_", '-');
    if ((*section && !command_named(section, &meant_for, config->err)) ||
        !option_named(name, meant_for, &id, config->err))
        return false;
    if (id == OPTION_CONFIG || id == OPTION_HELP)
        return refuse(config->err, "--%s belongs on the command line", name);
    const bool applies =
        (!*section || meant_for == config->command) && option_applies(id, config->command);
    g_autofree char *plain = plain_value(value);
    /* The circuit that run writes must not become the name of report's page. */
    if (id == OPTION_OUTPUT && !*section && config->command != COMMAND_RUN)
        return true;
    /* A file that the command line was to spare must not be written, so these do not add up. */
    if (applies && config->on_command_line[id] && id == OPTION_OUTPUT &&
        !g_strv_contains((const char *const *)config->options->output.items, plain))
        warner_say(config->repeats->warner, "-o replaces the output '%s' of %s", plain,
                   config->options->config);
    if (!applies || config->on_command_line[id])
        return option_set(&config->unused, id, plain, config->err);
    const bool outranks = *section && !config->in_section[id];
    config->in_section[id] = *section;
    return repeats_set(config->repeats, config->options, id, plain, outranks, config->err);
}

static int on_setting(void *user, const char *section, const char *key, const char *value)
{
    struct config *config = user;
    if (!apply(config, section, key, value)) {
        fail_context(config->err, "line %zu", config->text.line);
        config->failed = true;
    }
    return 1;
}

static bool parse(struct config *config)
{
    const int bad_line = ini_parse_stream(next_line, config, on_setting, config);
    if (bad_line)
        return refuse_at(config->err, (size_t)bad_line, "expected 'name = value' or '[command]'");
    return !config->failed;
}

bool config_read(struct options *options, enum command_id command, struct repeats *repeats,
                 struct error *err)
{
    struct config config = {.command = command, .options = options, .repeats = repeats, .err = err};
    memcpy(config.on_command_line, options->given, sizeof options->given);
    if (!text_load(&config.text, options->config, err))
        return fail_context(err, "--config");
    /* The command line's lists of items go after the file's, which they outrank. */
    char *typed[NUM_OPTIONS] = {NULL};
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (option_table[id].traits & TRAIT_JOINED) {
            typed[id] = option_take_text(options, id);
            config.on_command_line[id] = false;
        }
    text_unify_lines(&config.text);
    blank_comments(&config.text);
    bool ok = text_check_utf8(&config.text, err) && parse(&config);
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        ok = ok && (!typed[id] || repeats_set(repeats, options, id, typed[id], true, err));
        g_free(typed[id]);
    }
    options_free(&config.unused);
    text_free(&config.text);
    return ok || fail_context(err, "%s", options->config);
}
