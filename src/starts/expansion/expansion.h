/* Expansions: the outputs are split on one input after another, in an order that is searched for.
 * Shannon's splits are multiplexers, and Davio's may also be an AND under an XOR. */
#pragma once
#include "starts/request.h"

/* To a full table, or a list that is not too sparse to be made one. */
bool expansion_applies(const struct table *table, const struct goal *goal);

/* AND gates, and XOR gates where they pay, right on every specified value; where listed rows
 * contradict each other they follow the majority. The order differs with the seed. */
bool build_davio(const struct start_request *request, struct circuit *circuit);
bool build_shannon(const struct start_request *request, struct circuit *circuit);
