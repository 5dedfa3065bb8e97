/* An expansion over the integers: the outputs as the lowest digits of a number, and that number as
 * a sum of weighted inputs and pairs of inputs. Ports may come in any order and polarity. */
#pragma once
#include "starts/quadratic/adders.h"
#include "starts/request.h"

/* To a full table without free values. */
bool quadratic_applies(const struct table *table, const struct goal *goal);
/* Both return false if the table is no such sum. */
bool find_quadratic(const struct start_request *request, struct addends *addends,
                    struct digits *digits);
bool build_quadratic(const struct start_request *request, struct circuit *circuit);
