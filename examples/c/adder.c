/* Evolves the 8-bit adder. Build it with: cc adder.c $(pkg-config --cflags --libs evogate) */
#include <evogate.h>
#include <stdio.h>

static bool show(const struct evogate_progress *progress, void *context)
{
    (void)context;
    if (progress->warning)
        fprintf(stderr, "warning: %s\n", progress->warning);
    return progress->seconds < 60;
}

int main(void)
{
    evogate *search = evogate_new();
    evogate_result *best = NULL;
    struct evogate_error error;
    evogate_set_callback(search, show, NULL);
    const bool ok =
        evogate_add(search, "adder:8", &error) && evogate_set(search, "target", "37", &error) &&
        evogate_solve(search, &best, &error) && evogate_result_write(best, "adder.v", NULL, &error);
    if (ok)
        printf("%g gates, depth %g\n", evogate_result_number(best, "gates"),
               evogate_result_number(best, "depth"));
    else
        fprintf(stderr, "%s\n", error.message);
    evogate_result_free(best);
    evogate_free(search);
    return !ok;
}
