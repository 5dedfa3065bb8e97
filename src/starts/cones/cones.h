/* A start for a large table whose outputs each depend on few of the inputs. Every output is
 * expanded from a small table of its own, which is far quicker than from the whole. */
#pragma once
#include "starts/request.h"

bool cones_apply(const struct table *table, const struct goal *goal);
bool build_cones(const struct start_request *request, struct circuit *circuit);
