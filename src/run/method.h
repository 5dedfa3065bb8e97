/* The kinds of search behind one interface: islands on a table, proved steps on a netlist, islands
 * on a linear map, and the search on cells, which one of the first two feeds. A run chooses one,
 * and otherwise treats them alike. */
#pragma once
#include "core/warning.h"
#include "io/checkpoint/checkpoint.h"
#include "run/failure.h"
#include "run/machine.h"
#include "search/settings.h"
#include "search/status.h"

/* What a search works from. All of it outlives the search. */
struct method_setup {
    const struct machine *machine;
    const struct search_settings *settings;
    struct checkpoint *record;     /* has the table or the netlist */
    const struct circuit *from;    /* or NULL */
    const struct circuit *netlist; /* that a table was made from, or NULL */
    struct warner warner;
};

/* What a search shows of itself, between its steps. */
struct search_view {
    struct search_status status;
    const struct champion *champions[MAX_LEVELS];
    bool exhausted; /* no champion has a gate left */
    struct traffic traffic;
    const struct wide_effort *effort;    /* of a netlist only */
    double device_seconds;               /* not of a table */
    const struct search_view *two_input; /* of the search that feeds one on cells, or NULL */
};

/* Where a saved search stood. The record has the rest. */
struct resumption {
    const char *file; /* that rank 0 has read the record from, or NULL */
    uint64_t epochs, moves;
    struct saved_champion *champions; /* one a level */
};

struct method {
    double least_pause; /* in seconds, between two writes of the outputs */

    /* Cannot fail, and does no work yet. */
    void *(*create)(const struct method_setup *setup);
    void (*destroy)(void *search);
    /* Once `prepare` has not failed. */
    struct search_view (*view)(const void *search);

    /* The rest are collective. This one builds the first champions; if stopped, it has some. */
    enum outcome (*prepare)(void *search, const struct deadline *deadline, struct error *err);
    /* Goes on from the record, if rank 0 has read that from a file. */
    bool (*restore)(void *search, const struct resumption *saved, struct error *err);
    /* An epoch that is stopped changes nothing. */
    enum outcome (*epoch)(void *search, const struct deadline *deadline, struct error *err);
    /* Adds the present epoch to the record's timeline. NULL if there are no islands to show. */
    void (*add_to_timeline)(void *search);
    /* Writes the record and the search to `path`; the old file becomes `previous`. If that cannot
     * be done, it goes in rank 0's `failure`. False means that the search itself failed. */
    bool (*save)(void *search, const char *path, const char *previous, struct failure *failure,
                 struct error *err);
};

extern const struct method table_method, netlist_method, linear_method, cell_method;
