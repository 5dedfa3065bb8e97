#include "cli/messages.h"

#include <stdio.h>

void print_error(const struct error *err)
{
    fprintf(stderr, "evogate: error: %s\n", err->message);
}

void print_warning(const char *message)
{
    fprintf(stderr, "evogate: warning: %s\n", message);
}
