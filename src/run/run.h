/* The parts of `evogate run`. Rank 0 leads: it reads, decides when to stop, prints and writes.
 * Functions are for the leader alone unless they are marked collective. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "io/formats.h"
#include "mpi/placement.h"
#include "run/options.h"
#include "search/batch.h"
#include "search/saving.h"

#include <stdio.h>

/* Of several reasons, the first counts. */
enum stop {
    STOP_ERROR,
    STOP_TARGET,
    STOP_OPTIMAL,
    STOP_EPOCHS,
    STOP_TIME,
    STOP_STALLED,
    STOP_INTERRUPT, /* from here on the run is unfinished */
    STOP_SIGNAL,
    STOP_WALLTIME,
    STOP_NONE
};

/* With no stop condition, a run lasts this long, or until its best circuit has stood for the
 * patience and for half of the run. */
enum { DEFAULT_SECONDS = 60, DEFAULT_PATIENCE_SECONDS = 10 };

struct run_files {
    char *checkpoint, *previous; /* with links followed; NULL without --checkpoint */
    const char *resumed;         /* one of those two, or NULL */
    FILE *log;
    bool verified[MAX_LEVELS]; /* the record's champion has passed circuit_meets */
    bool best_unwritten, front_unwritten;
    bool best_is_safe; /* some output file has it */
};

/* Moments are clock_seconds. */
struct run_times {
    double process_start;
    double search_start; /* set back by the time that earlier processes searched */
    double epoch_end, longest_epoch;
    double save_end, longest_save, saving;
    double next_write, longest_write;
    uint64_t first_epoch; /* of this process */
};

struct run_progress {
    double seconds; /* these two at the last report */
    uint64_t moves;
    bool bar_shown;
};

struct run {
    struct options options; /* the leader's are completed from the checkpoint and the hardware */
    struct ranks *ranks;
    bool leads;
    struct placement placement;
    struct error why_cpu;
    struct transport *transport;
    struct search_settings settings;
    struct batch *batch;
    struct instance *search;
    uint64_t revisions[MAX_LEVELS]; /* of the champions, as last recorded */

    struct checkpoint record;    /* the other ranks have only its table and `from` circuit */
    struct table held_out, test; /* for --sample and --test */
    struct run_files files;
    struct run_times times;
    struct run_progress progress;

    enum stop stop;
    bool failed; /* on the leader; the others hear of it as STOP_ERROR */
    struct error failure;
};

/* Keeps the first failure. The run then stops in order, and saves what it still can. */
static inline void run_note_failure(struct run *run, const struct error *err)
{
    if (!run->failed)
        run->failure = *err;
    run->failed = true;
}

/* The run is unfinished, and the same command will go on with it. */
static inline bool run_will_resume(const struct run *run)
{
    return run->options.checkpoint && run->stop >= STOP_INTERRUPT;
}

/* run_paths.c. Refuses what could not be written, or would overwrite another of the run's files. */
bool run_check_paths(struct run *run, struct error *err);
bool run_prepare_front(const struct run *run, struct error *err);

/* run_resume.c */
/* Loads the record from a checkpoint, if there is one, and takes on its settings. */
bool run_find_checkpoint(struct run *run, struct error *err);
bool run_match_table(const struct run *run, const struct table *table, struct error *err);
/* Once nothing else can refuse the run: moves damaged files out of the way of the next save. */
bool run_clear_way(struct run *run, struct error *err);
/* The options that a checkpoint keeps, as struct checkpoint lists them. */
char **run_stored_settings(const struct options *options);

/* run_input.c */
bool run_read_input(struct run *run, struct error *err);

/* run_share.c; all collective. Rank 0 gives, the others receive. */
bool run_share_table(struct ranks *ranks, struct table *table, struct error *err);
bool run_share_circuit(struct ranks *ranks, const struct ports *ports, bool *exists,
                       struct circuit *circuit, struct error *err);

/* run_checkpoint.c; both collective. A file that cannot be written is noted as the run's failure;
 * false means that the search itself failed. */
bool run_save(struct run *run, struct error *err);
bool run_restore(struct run *run, struct error *err);

/* run_history.c */
/* Brings the record and the log up to date with the search. */
void run_record(struct run *run);
/* Collective. Adds the islands to the timeline if it is due, or `always`. */
void run_record_islands(struct run *run, bool always);
void run_open_log(struct run *run);
void run_close_log(struct run *run);

/* run_stop.c */
void run_catch_warnings(void);
void run_catch_interrupts(void);
bool run_has_stop_condition(const struct options *options);
/* Collective. Sets run->stop, and says whether a checkpoint is due. */
bool run_decide(struct run *run);
const char *stop_name(enum stop stop);

/* run_output.c */
/* The caller frees these three. */
char *run_repeat_command(const struct run *run, uint64_t epochs);
char *run_size_text(struct circuit_size size);
char *run_best_as_blif(const struct run *run);
/* Whether every champion meets its goal. If not, that is the run's failure. */
bool run_verify(struct run *run);
struct write_options run_writing(const struct options *options, const char *path,
                                 const char *comment);
bool run_write_circuit(struct run *run, unsigned level, const char *path);
/* Replaces the files whose circuits have improved, though never so often as to slow the search. */
void run_write_outputs(struct run *run);

/* run_pareto.c */
char *run_front_path(const struct run *run, unsigned level);
char *run_front_table_path(const struct run *run);
void run_write_front(struct run *run);

/* run_progress.c */
void run_introduce(struct run *run); /* collective */
void run_report_progress(struct run *run);
void run_end_progress(struct run *run);

/* run_result.c; collective. */
void run_print_result(struct run *run);
