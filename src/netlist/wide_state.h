/* The inside of a wide search. */
#pragma once
#include "netlist/effort.h"
#include "netlist/rota.h"
#include "netlist/round.h"
#include "search/status.h"

/* All that changes from epoch to epoch, but for the two circuits. */
struct wide_progress {
    struct search_status status;
    struct wide_effort effort;
    struct rota rota;
    uint32_t node_depth;   /* the bound on the netlist's nodes; 0 for none */
    uint32_t merged_up_to; /* the gate at which SAT sweeping last ran out of work, or 0 */
};

struct wide_search {
    struct workshop workshop;
    struct pricing goal_pricing;
    struct ports ports;

    struct circuit netlist; /* with no names */
    struct champion champion;
    struct wide_progress progress;
    double device_seconds;
};

/* Takes the circuit, which is in the goal's gates and has no names, if it is within the bound on
 * depth and beats the champion; else frees it. */
void offer_champion(struct wide_search *search, struct circuit circuit);
/* Its names are the search's own, and stay. */
void forget_champion(struct wide_search *search);
