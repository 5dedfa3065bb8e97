/* An instance as plain data for a checkpoint, and back. The search's own state is opaque, and means
 * something only to a search that knows its version. The circuits beside it are for every one. */
#pragma once
#include "search/instance.h"

/* Version 1 has no sweepers. They are then founded on the champion. */
enum { FIRST_STATE_VERSION = 1, SEARCH_STATE_VERSION = 2 };

struct blob {
    void *bytes; /* the holder frees it */
    size_t size;
};

struct member {
    struct circuit circuit; /* AND and XOR gates, unnamed; may be right on its sample only */
    struct blob state;
};

/* What all ranks share. Neither export needs the instance to be prepared. */
struct blob instance_export_state(const struct instance *instance);
/* Fills `population` members for each of this rank's islands. */
bool instance_export_members(struct instance *instance, struct member *members, struct error *err);

struct saved_search {
    uint64_t epochs, moves;
    const struct champion *champions; /* one a level; found, circuit and pedigree are read */
    unsigned state_version;
    struct blob state;
    const struct member *members; /* of this rank's islands */
};

/* Whether a state of this version can be taken up. If not, a run goes on from its champions. */
bool search_state_is_known(unsigned version);

/* Collective, on an instance just prepared with the saved run's table, settings and `from` circuit.
 * It then goes on exactly as the saved run would have. Validates all that it is given. */
bool instance_import(struct instance *instance, const struct saved_search *saved,
                     struct error *err);
