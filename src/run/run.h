/* A run from start to end: it reads a table, searches, verifies, writes and saves. It neither
 * prints nor exits, and runs share no state, so each may have a thread of its own.
 * With several ranks, all make the same calls, and rank 0 alone reads and writes files. */
#pragma once
#include "core/circuit.h"
#include "run/events.h"

struct deadline;
struct finding;
struct machine;
struct options;
struct ranks;
struct run;
struct run_facts;
struct spec;

/* The ranks must outlive the run. */
struct run *run_create(struct ranks *ranks);
void run_destroy(struct run *run); /* takes NULL */
/* Destroys a run that has ended or failed, but keeps what it found. NULL if it never searched, and
 * on all ranks but 0. */
struct finding *run_finish(struct run *run);
/* For a run that was left in the middle of a call: only lets go of its checkpoint. */
void run_abandon(struct run *run);

/* An option of `evogate run` without its dashes, or "spec" for the table. Refuses an unknown name,
 * a bad value, and anything after the first step. That step checks how the options fit together. */
bool run_set(struct run *run, const char *name, const char *value, struct error *err);
/* The same for all options at once, in place of those set so far. */
bool run_set_all(struct run *run, const struct options *options, struct error *err);
/* After that. A spec that has contents must outlive the run. */
bool run_set_spec(struct run *run, const struct spec *spec, struct error *err);
/* Makes it one of a series. It works on this machine, stops at this deadline and at the lower
 * bound, and writes its outputs only if it finishes. Both must outlive it. If the machine has a
 * shared batch, the caller makes an epoch of that before each step but the first. */
void run_join(struct run *run, const struct machine *machine, const struct deadline *deadline);
/* Counts "walltime" from this moment of clock_seconds, not from run_create. */
void run_backdate(struct run *run, double moment);

enum run_state { RUN_FAILED, RUN_GOING, RUN_ENDED };

/* The first step reads the input and builds the starts, or resumes. Each later one is an epoch.
 * The step that meets a reason to stop also writes the outputs and the checkpoint; after that,
 * steps only give the same answer again. In between, no other run can use that checkpoint.
 * `listener` may be NULL. */
enum run_state run_step(struct run *run, const struct run_listener *listener, struct error *err);
/* Steps until the run has ended. */
bool run_solve(struct run *run, const struct run_listener *listener, struct error *err);

/* Safe in a signal handler, and from any thread. One rank's request holds for all. */
void run_ask(struct run *run, enum run_request request);

/* The best circuit so far, verified, and valid until the next step. NULL if there is none, and on
 * all ranks but 0. */
const struct circuit *run_best(struct run *run);
/* Writes the file of the option "checkpoint", at any time after the first step. */
bool run_save(struct run *run, struct error *err);
/* See facts.h. Valid until the next step. */
const struct run_facts *run_facts(struct run *run);
