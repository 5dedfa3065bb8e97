/* A run's record, and the HDF5 file that keeps it (docs/checkpoints.md). All but the search's own
 * state is for every later version to read. */
#pragma once
#include "core/goal.h"
#include "core/history.h"
#include "io/frame.h"

/* A run is written in the oldest version that can hold it, which older programs read. */
enum { CHECKPOINT_VERSION = 3, CHECKPOINT_MAX_LEVELS = 64 };

/* The best circuit of a level. */
struct saved_champion {
    struct bounds bounds;
    bool found;             /* if not, the rest is zero */
    struct circuit circuit; /* with the table's port names */
    struct circuit_size size;
    struct pedigree pedigree;
    uint64_t epoch; /* when it was found */
};

/* A level's best circuit changed. */
struct milestone {
    uint64_t epoch, moves;
    double seconds;
    unsigned level;
    struct circuit_size size;
};

/* Some islands, spread evenly over all, at some epochs, spread evenly over the run. */
enum { TIMELINE_ISLANDS = 64, TIMELINE_FRAMES = 128 };

struct timeline_frame {
    uint64_t epoch;
    double seconds;
    struct island_view views[TIMELINE_ISLANDS]; /* the first timeline_width are used */
};

static inline unsigned timeline_width(unsigned islands)
{
    return islands < TIMELINE_ISLANDS ? islands : TIMELINE_ISLANDS;
}

/* The island that views[column] shows. */
static inline unsigned timeline_island(unsigned column, unsigned islands)
{
    if (islands <= TIMELINE_ISLANDS)
        return column;
    /* The odd offset keeps the choice from falling in step with how islands are dealt to levels. */
    const unsigned stretch = islands / TIMELINE_ISLANDS;
    return (unsigned)((uint64_t)column * islands / TIMELINE_ISLANDS) + (column % stretch);
}

/* What a run on LUTs or cells keeps of its two searches. Its own champions are mapped circuits, and
 * its epochs and moves are the sums. */
struct saved_mapping {
    struct saved_champion two_input; /* of the search whose populations and state the run has */
    uint64_t two_input_epochs, two_input_moves;
    size_t num_words;
    uint32_t *words; /* of the search on cells */
};

struct checkpoint {
    unsigned version;
    char *spec;    /* the table's source, as the user named it */
    char *command; /* repeats the run up to `epochs`; empty if no command does */
    char *device;  /* of rank 0 in the process that saved it */
    char *stop;    /* why the run stopped, as in the JSON; "" if it was still going */
    /* Option name, value, name, value... and NULL. */
    char **settings;
    unsigned ranks, islands, population;
    uint64_t epochs, moves;
    double seconds;

    bool is_wide;           /* the search is on a netlist, and has no rows and no populations */
    bool is_linear;         /* it is wide, and that netlist is searched as a linear map */
    struct table table;     /* the ports, and the rows that the search sees */
    struct circuit netlist; /* of a wide run, as it was read */
    struct frame *frame;    /* of the netlist that either came from, or NULL */
    bool is_mapped;         /* the search is on LUTs or cells, and has a `mapping` */
    bool has_from;
    struct circuit from;

    unsigned levels; /* 1, or more for a Pareto front; level 0 has the goal's own bounds */
    struct saved_champion *champions;
    size_t num_milestones, num_frames; /* both oldest first */
    struct milestone *milestones;
    struct timeline_frame *frames;

    const struct technology *technology; /* not owned; who reads the file works it out */
    struct technology *library;          /* as read from the file, or NULL */
    struct saved_mapping mapping;

    unsigned num_blocks; /* of the populations; see blocks.h */
    unsigned state_version;
    size_t state_size;
    void *state;
};

void checkpoint_free(struct checkpoint *checkpoint);

/* "table", "netlist" or "linear". */
const char *checkpoint_method(const struct checkpoint *checkpoint);
/* How its circuits are known to be right: "verified", "proved step by step", ... */
const char *checkpoint_proof(const struct checkpoint *checkpoint);

/* The stored text of an option, or NULL if it had none. */
const char *checkpoint_setting(const struct checkpoint *checkpoint, const char *name);
