/* The steps of an epoch that concern one instance alone. */
#pragma once
#include "search/state.h"

#include <glib.h>

/* A batch's orders, as they are gathered. */
struct order_lists {
    GArray *jobs, *tasks, *seeds;
};

void add_orders(struct instance *instance, struct order_lists *lists);
/* Collective, once the islands have been reviewed. Takes the census and updates the status. */
void take_stock(struct instance *instance);
