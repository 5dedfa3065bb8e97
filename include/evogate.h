/* libevogate: evolves small, verified logic circuits. docs/library.md has the manual.
 *
 *     evogate *search = evogate_new();
 *     evogate_result *best = NULL;
 *     struct evogate_error error;
 *     if (!(evogate_add(search, "adder:8", &error) && evogate_set(search, "time", "10", &error) &&
 *           evogate_solve(search, &best, &error) &&
 *           evogate_result_write(best, "adder.v", NULL, &error)))
 *         puts(error.message);
 *     evogate_result_free(best);
 *     evogate_free(search);
 *
 * The library neither prints nor exits, sets no signal handler, and ignores the caller's locale.
 * Arguments are copied, and may not be NULL unless that is said.
 *
 * Threads. One thread at a time may use an `evogate`, but for evogate_stop; different ones may be
 * solved at once. A result never changes, so any threads may share it. A call does its work on
 * threads of its own, which end with it.
 *
 * Memory. A search that nears the process's limit stops in order, and a call whose allocation is
 * refused is given up. Both fail with EVOGATE_NO_MEMORY. The manual says what may then be lost. */
#ifndef EVOGATE_H
#define EVOGATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct evogate evogate;               /* specifications, and the options to solve them by */
typedef struct evogate_result evogate_result; /* a verified circuit, and the facts of its search */

enum evogate_status {
    EVOGATE_OK = 0,        /* never in an error; for the caller's own use */
    EVOGATE_FAILED = 1,    /* no circuit met the goal, or a write or the device failed */
    EVOGATE_BAD_INPUT = 2, /* a bad option, file or call */
    EVOGATE_NO_MEMORY = 3
};

/* A function that takes one returns false if it fails, and then fills it in unless it is NULL. */
struct evogate_error {
    enum evogate_status status;
    char message[1024]; /* as the command would print it */
};

/* As "0.1.0". */
const char *evogate_version(void);

/* Returns NULL if memory is short. The other calls then fail with EVOGATE_NO_MEMORY. */
evogate *evogate_new(void);
/* Takes NULL. Its results live on. */
void evogate_free(evogate *search);

/* Sets an option of `evogate run`, named without its dashes; a flag takes "true" or "false". It
 * refuses an unknown name or a bad value. How the options fit together is checked when solving.
 * Setting one again is as giving it twice: "output", "max-error", "cost" and "tune" add up, and
 * any other is replaced. "json", "quiet", "config" and "help" are the command's alone. The files
 * of "output" and "log" cannot be "-". */
bool evogate_set(evogate *search, const char *name, const char *value, struct evogate_error *error);

/* Adds a specification: the path of a table or a netlist, or a built-in such as "adder:8". It is
 * read when solving. */
bool evogate_add(evogate *search, const char *spec, struct evogate_error *error);
/* Adds the contents of a file. `name`, such as "and.truth", stands for it in messages, and its
 * extension, which may also be a format's name, picks the format unless the option "format"
 * does. */
bool evogate_add_text(evogate *search, const char *name, const void *bytes, size_t size,
                      struct evogate_error *error);

/* Later versions may add fields at the end. */
struct evogate_progress {
    const char *warning;    /* NULL, or what this call is to tell */
    double seconds;         /* since solving began */
    size_t solved;          /* the specifications of a batch that this rank is done with */
    uint64_t epochs, moves; /* these and the next three, of a single search only */
    int64_t gates, depth;   /* of the best circuit so far; -1 while there is none */
    double cost;
};

/* Called on the thread that solves: about ten times a second, for each warning, and at the end. The
 * search goes on meanwhile. Returning false is as evogate_stop. It must return, and not jump or
 * throw. `progress` is valid during the call. */
typedef bool evogate_callback(const struct evogate_progress *progress, void *context);
/* NULL sets none. */
void evogate_set_callback(evogate *search, evogate_callback *callback, void *context);

/* Makes solving collective over an MPI communicator, given as MPI_Comm_c2f(comm). The caller has
 * started MPI with MPI_THREAD_SERIALIZED or more, and every rank makes the same calls. Rank 0 alone
 * gets results. Without this call MPI is not used. Fails if the library was built without it. */
bool evogate_set_communicator(evogate *search, int communicator, struct evogate_error *error);

/* Searches for the one specification, as `evogate run` does: the same options give the same
 * circuit.
 * `*result` is the best circuit, or NULL if there is none. A search that fails late still gives
 * one, so free it whatever is returned. A search that is stopped has not failed. */
bool evogate_solve(evogate *search, evogate_result **result, struct evogate_error *error);

/* Solves all the specifications together, as `evogate batch` does; the option "output" is then the
 * folder, and is needed only to resume or with a communicator. `results` is NULL, or has a place
 * for each specification. One that fails does not fail the call: its result has no circuit, and the
 * key "error". One that was not reached gets NULL. Free the results whatever is returned. */
bool evogate_solve_batch(evogate *search, evogate_result **results, struct evogate_error *error);

/* Ends the solving that is under way, or else the next, as Ctrl-C ends the command's. Safe from any
 * thread, and in a signal handler. */
void evogate_stop(evogate *search);

/* The calls below take NULL as a result with no circuit and no keys. */

/* The object of `evogate run --json` or a line of a batch, with "inputs", "outputs", "input_names"
 * and "output_names" added. It lasts as long as the result. */
const char *evogate_result_json(const evogate_result *result);
/* A number at that object's top level, such as "gates"; true is 1. NaN if there is none. */
double evogate_result_number(const evogate_result *result, const char *key);

/* Replaces a file atomically. `format` is NULL for the extension's, "svg" for a drawing, or any
 * that `evogate --help` lists; a table format gets the circuit's table. */
bool evogate_result_write(const evogate_result *result, const char *path, const char *format,
                          struct evogate_error *error);
/* The same in memory, for a circuit format or "svg". `*bytes` ends with a NUL that `*size` does not
 * count; release it with free(). `size` may be NULL. */
bool evogate_result_text(const evogate_result *result, const char *format, char **bytes,
                         size_t *size, struct evogate_error *error);

/* Evaluates the circuit on 64 * `words` rows. Bit b of inputs[i * words + w] is input i in row
 * 64 * w + b, and `outputs` is laid out alike. A clocked design's ports are its real ones, and then
 * those of its flip-flops. */
bool evogate_result_evaluate(const evogate_result *result, const uint64_t *inputs,
                             uint64_t *outputs, size_t words, struct evogate_error *error);

void evogate_result_free(evogate_result *result);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
