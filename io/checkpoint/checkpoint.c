#include "io/checkpoint/checkpoint.h"

#include "io/library/library.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

void checkpoint_free(struct checkpoint *checkpoint)
{
    free(checkpoint->spec);
    free(checkpoint->command);
    free(checkpoint->device);
    free(checkpoint->stop);
    g_strfreev(checkpoint->settings);
    table_free(&checkpoint->table);
    circuit_free(&checkpoint->netlist);
    frame_free(checkpoint->frame);
    circuit_free(&checkpoint->from);
    for (unsigned level = 0; level < checkpoint->levels; level++)
        circuit_free(&checkpoint->champions[level].circuit);
    free(checkpoint->champions);
    free(checkpoint->milestones);
    free(checkpoint->frames);
    free(checkpoint->state);
    library_free(checkpoint->library);
    circuit_free(&checkpoint->mapping.two_input.circuit);
    free(checkpoint->mapping.words);
    *checkpoint = (struct checkpoint){0};
}

const char *checkpoint_method(const struct checkpoint *checkpoint)
{
    return checkpoint->is_linear ? "linear" : checkpoint->is_wide ? "netlist" : "table";
}

const char *checkpoint_proof(const struct checkpoint *checkpoint)
{
    if (checkpoint->is_linear)
        return "proved on the basis rows";
    return checkpoint->is_wide ? "proved step by step" : "verified";
}

const char *checkpoint_setting(const struct checkpoint *checkpoint, const char *name)
{
    for (char **pair = checkpoint->settings; pair && *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}
