/* Solves one table, and then a batch into the folder "out", over all the ranks of a launcher. Rank
 * 0 prints the circuit and the batch's sizes. */
#include "calls.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { TABLES = 3 };

static bool solve_one(evogate *search, struct evogate_error *error)
{
    evogate_result *result = NULL;
    char *text = NULL;
    const bool ok = evogate_set_communicator(search, MPI_Comm_c2f(MPI_COMM_WORLD), error) &&
                    evogate_solve(search, &result, error) &&
                    (!result || evogate_result_text(result, "blif", &text, NULL, error));
    if (text)
        printf("ranks %g\n%s", evogate_result_number(result, "ranks"), text);
    free(text);
    evogate_result_free(result);
    evogate_free(search);
    return ok;
}

static bool solve_batch(evogate *search, struct evogate_error *error)
{
    evogate_result *results[TABLES] = {NULL};
    const bool ok = evogate_set_communicator(search, MPI_Comm_c2f(MPI_COMM_WORLD), error) &&
                    evogate_solve_batch(search, results, error);
    for (int n = 0; n < TABLES; n++) {
        if (results[n])
            printf("inputs %g\n", evogate_result_number(results[n], "inputs"));
        evogate_result_free(results[n]);
    }
    evogate_free(search);
    return ok;
}

int main(void)
{
    int threading = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    struct evogate_error error;
    const bool ok =
        solve_one(search_for("multiplier:3", "epochs 4", &error), &error) &&
        solve_batch(search_for("adder:1 adder:2 adder:3", "epochs 2 output out", &error), &error);
    if (!ok)
        puts(error.message);
    MPI_Finalize();
    return !ok;
}
