/* Solves with few megabytes to spare, several times, and then solves a small table under the same
 * limit. Prints a line for each: the status, whether there is a circuit, and the megabytes in use.
 * Usage: starve MEGABYTES TIMES SPEC OPTIONS [batch] */
#include "calls.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static size_t mapped_bytes(void)
{
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file))
        abort();
    fclose(file);
    return strtoul(text, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static void solve(evogate *search, bool as_batch)
{
    struct evogate_error error = {0};
    evogate_result *result = NULL;
    const bool ok = (as_batch ? evogate_solve_batch : evogate_solve)(search, &result, &error);
    const bool has_circuit = result != NULL;
    evogate_result_free(result);
    const struct mallinfo2 heap = mallinfo2();
    printf("%d %d %zu %s\n", ok ? 0 : (int)error.status, has_circuit,
           (heap.uordblks + heap.hblkhd) >> 20, error.message);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    evogate *large = argc >= 5 ? search_for(argv[3], argv[4], NULL) : NULL;
    evogate *small = search_for("adder:2", "epochs 1", NULL);
    if (!large || !small)
        return 2;
    const rlim_t limit = mapped_bytes() + (strtoul(argv[1], NULL, 10) << 20);
    setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit});
    for (long times = strtol(argv[2], NULL, 10); times > 0; times--)
        solve(large, argc == 6);
    solve(small, false);
    evogate_free(large);
    evogate_free(small);
    return 0;
}
