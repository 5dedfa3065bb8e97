#include "cli/messages.h"

#include <glib.h>
#include <stdio.h>

/* On the stack and in one write, because memory may be out and several ranks share a stream. */
static void print_message(const char *kind, const char *message)
{
    struct error line;
    g_strlcpy(line.message, message, sizeof line.message);
    fprintf(stderr, "evogate: %s: %s\n", kind, without_controls(line.message));
}

char *without_controls(char *text)
{
    for (char *c = text; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = '_';
    return text;
}

void report_error(const struct error *err)
{
    print_message("error", err->message);
}

void print_warning(const char *message)
{
    print_message("warning", message);
}

static void hear_warning(const char *message, void *unused)
{
    (void)unused;
    print_warning(message);
}

const struct warner stderr_warner = {hear_warning, NULL};
