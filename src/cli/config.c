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
    bool on_command_line[NUM_OPTIONS];
    struct options unused; /* takes the values that do not count, so that they are still checked */
    struct error *err;
    bool failed;
};

/* Strips each line, as inih would take an indented one for more of the value before it. */
static char *next_line(char *buffer, int size, void *stream)
{
    struct config *config = stream;
    char *line = config->failed ? NULL : text_next_line(&config->text);
    if (!line)
        return NULL;
    g_strstrip(line);
    const int room = size - (int)sizeof "\r\n";
    if (snprintf(buffer, (size_t)room + 1, "%s", line) <= room || *line == '#' || *line == ';')
        return buffer;
    refuse_at(config->err, config->text.line, "longer than %d characters", room);
    config->failed = true;
    return NULL;
}

/* inih has cut off a comment after ';', but knows neither quotes nor a comment after '#'. */
static char *plain_value(const char *value)
{
    const char *closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    if (closing)
        return g_strndup(value + 1, (size_t)(closing - value - 1));
    char *plain = g_strdup(value);
    for (char *at = plain; *at; at++)
        if (g_ascii_isspace(at[0]) && at[1] == '#')
            at[1] = '\0';
    return g_strchomp(plain);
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
    const bool counts = (!*section || meant_for == config->command) &&
                        option_applies(id, config->command) && !config->on_command_line[id];
    g_autofree char *plain = plain_value(value);
    /* The circuit that run writes must not become the name of report's page. */
    if (id == OPTION_OUTPUT && !*section && config->command != COMMAND_RUN)
        return true;
    return option_set(counts ? config->options : &config->unused, id, plain, config->err);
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

bool config_read(struct options *options, enum command_id command, struct error *err)
{
    struct config config = {.command = command, .options = options, .err = err};
    memcpy(config.on_command_line, options->given, sizeof options->given);
    if (!text_load(&config.text, options->config, err))
        return fail_context(err, "--config");
    /* The command line wins constant by constant, so its assignments go after the file's. */
    g_autofree char *typed_tuning = g_steal_pointer(&options->tune);
    config.on_command_line[OPTION_TUNE] = false;
    const bool ok = text_decode(&config.text, err) && parse(&config) &&
                    (!typed_tuning || option_set(options, OPTION_TUNE, typed_tuning, err));
    options_free(&config.unused);
    text_free(&config.text);
    return ok || fail_context(err, "%s", options->config);
}
