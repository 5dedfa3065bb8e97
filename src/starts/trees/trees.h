/* A greedy decision tree for each output of a table with few rows for its inputs. */
#pragma once
#include "starts/request.h"

/* To a list, or a full table with free values. */
bool trees_apply(const struct table *table, const struct goal *goal);
/* Gives AND gates, some of them equal or dead. */
bool build_trees(const struct start_request *request, struct circuit *circuit);
