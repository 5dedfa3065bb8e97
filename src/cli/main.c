#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/facts.h"
#include "cli/help.h"
#include "cli/launcher.h"
#include "cli/messages.h"
#include "cli/names.h"
#include "core/memory.h"
#include "io/stream.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool wants_json;

/* A launcher that sees one rank fail ends the others. */
static void report_out_of_memory(size_t bytes)
{
    struct error err;
    fail(&err, "out of memory: could not get %zu bytes more", bytes);
    report_error(&err);
    if (wants_json)
        printf("{ \"error\": \"%s\", \"status\": %d }\n", err.message, STATUS_FAILED);
    fflush(stdout);
    _Exit(STATUS_FAILED);
}

/* Every rank parses the same words before MPI starts, so the launcher's variables must tell which
 * one speaks. */
static bool is_first_rank(void)
{
    return launcher_detect().task == 0;
}

static enum exit_status bad_usage(struct error *err)
{
    if (!is_first_rank())
        err->message[0] = '\0';
    return STATUS_BAD_INPUT;
}

/* For a command line that is refused before all of it has been read. */
static bool mentions_json(int argc, char **argv)
{
    for (int n = 0; n < argc && strcmp(argv[n], "--") != 0; n++)
        if (strcmp(argv[n], "--json") == 0)
            return true;
    return false;
}

static enum exit_status execute(int argc, char **argv, bool help, struct error *err)
{
    enum command_id command = 0;
    wants_json = mentions_json(argc, argv);
    if (!command_named(argv[0], &command, err))
        return bad_usage(err);
    struct options options = options_default();
    options.help = help;
    enum exit_status status = STATUS_DONE;
    enum help_topic topic = HELP_COMMAND;
    const struct warner warner = is_first_rank() ? stderr_warner : (struct warner){0};
    const bool parsed = arguments_parse(&options, command, argc, argv, &topic, warner, err);
    wants_json = options.json || (wants_json && !parsed);
    if (!parsed)
        status = bad_usage(err);
    else if (!options.help)
        status = command_table[command].execute(&options, err);
    else if (is_first_rank() && topic == HELP_TUNING)
        print_tuning_help();
    else if (is_first_rank())
        print_command_help(command);
    options_free(&options);
    return status;
}

static enum exit_status dispatch(int argc, char **argv, struct error *err)
{
    if (argc < 1) {
        refuse(err, "no command; try 'evogate run adder:8', or see 'evogate --help'");
        return bad_usage(err);
    }
    const char *word = argv[0];
    const bool help =
        strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    if (help && argc > 1)
        return execute(argc - 1, argv + 1, true, err);
    if (!help && strcmp(word, "--version") != 0)
        return execute(argc, argv, false, err);
    if (is_first_rank())
        (help ? print_overview : print_version)();
    return STATUS_DONE;
}

/* A result that was lost is a failure. A reader that has had enough, as head does, needs no word.
 */
static bool flush_result(void)
{
    const int cause = console_flush();
    if (!cause)
        return true;
    struct error err;
    fail(&err, "cannot write to the standard output: %s", stream_error_text(cause));
    if (cause != EPIPE)
        report_error(&err);
    return false;
}

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit must fail one write, not end a long search. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    on_out_of_memory(report_out_of_memory);

    struct error err = {0};
    const enum exit_status status = dispatch(argc - 1, argv + 1, &err);
    if ((status == STATUS_FAILED || status == STATUS_BAD_INPUT) && err.message[0]) {
        if (wants_json)
            json_print_error(&err);
        fflush(stdout);
        report_error(&err);
        return (int)status;
    }
    /* A saved run must go on even if its terminal has gone. */
    return flush_result() || status == STATUS_RUN_AGAIN ? (int)status : STATUS_FAILED;
}
