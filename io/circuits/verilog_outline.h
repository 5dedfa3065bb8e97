/* A first pass over any Verilog, behavioural code included. It finds the modules and which uses
 * which, so that the top is known even if it cannot be read, and unused ones need not be. */
#pragma once
#include "io/circuits/hierarchy.h"
#include "io/circuits/verilog_tokens.h"

struct outline {
    struct hierarchy hierarchy; /* linked, with instances but no nets */
    GArray *places;             /* a struct token_place for each module that the file defines */
    struct token_place stray;   /* of the first text outside the modules; NULL start if none */
    bool has_includes;
    bool has_switches;     /* `ifdef or generate, which may leave out some of what shows */
    bool is_plain_verilog; /* a keyword of SystemVerilog serves as a name */
};

/* Free the outline even after a failure. */
bool outline_read(struct outline *outline, const char *source, struct error *err);
void outline_free(struct outline *outline);

/* Whether the file has the module's text, and where. */
bool outline_find(const struct outline *outline, const char *module, struct token_place *place);
