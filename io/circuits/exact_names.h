/* The names of a frame's nets in a file. They change only where the format has no way to hold them.
 */
#pragma once
#include "core/circuit.h"
#include "io/design.h"
#include "io/port_names.h"

struct exact_rules {
    const char *format; /* for messages */
    struct name_rules names;
    bool has_model;
    bool ports_may_repeat; /* an output may have the name of the input or output that it equals */
    bool has_blackboxes;   /* so the directions that BLIF declared are written again */
};

/* A name for each input and each real output, and NULL after them; release them with g_strfreev.
 * A cell's output shares the name of a real output that it has to drive. With no `circuit`, ports
 * of one name are taken to be equal. */
char **exact_names_new(const struct frame *frame, const struct circuit *circuit,
                       const struct exact_rules *rules);

/* Under keep_names, refuses a model or a real port that would be renamed. */
bool exact_names_check(const struct circuit *circuit, const struct write_options *options,
                       const struct exact_rules *rules, struct error *err);

/* The user's choice, or else the frame's; NULL if there is neither, or no frame. g_free it. */
char *exact_model_name(const struct write_options *options, const struct exact_rules *rules);
