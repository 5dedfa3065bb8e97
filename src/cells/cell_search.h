/* The search on mapped circuits: LUTs, three-input gates and library cells. It begins from
 * two-input circuits that the caller finds and offers. Every rank holds all of its state, and the
 * same offers and settings give the same circuits at every epoch, on any back end, threads and
 * ranks. */
#pragma once
#include "core/deadline.h"
#include "search/settings.h"
#include "search/status.h"

struct ranks;
struct cell_search;

/* Collective. `table` is NULL for a netlist that has none, and else outlives the search, as does
 * the goal's technology. Each of `settings->levels` has a champion; with several, they are a front
 * of cost against delay. Refuses a technology that cannot build every function. NULL on failure. */
struct cell_search *cell_search_create(const struct device *device, struct ranks *ranks,
                                       const struct ports *ports, const struct table *table,
                                       const struct search_settings *settings, struct error *err);
void cell_search_destroy(struct cell_search *search); /* takes NULL */

/* The circuit is right, and every rank offers the same one. If it has a network that is valid in
 * the technology, that is taken as it is; else it is mapped. The first offer comes before the first
 * epoch. */
void cell_search_offer(struct cell_search *search, const struct circuit *circuit);

/* Whether the next epoch should be this search's, or else one of the two-input search, which has
 * done so much. */
bool cell_search_is_due(const struct cell_search *search, const struct search_status *two_input);
/* Collective, and all ranks get the same outcome. One that is stopped or fails changes nothing. */
enum outcome cell_search_epoch(struct cell_search *search, const struct deadline *deadline,
                               struct error *err);

/* Has `prepared`, `epochs` and `moves`. */
const struct search_status *cell_search_status(const struct cell_search *search);
/* Its circuit is from circuit_from_network, with the ports' names. */
const struct champion *cell_search_champion(const struct cell_search *search, unsigned level);
double cell_search_device_seconds(const struct cell_search *search);

/* All that it needs to go on, the champions included. The first word is the version of its layout.
 * The caller frees the words. */
uint32_t *cell_search_save(const struct cell_search *search, size_t *count);
/* Into a search that was created alike; every rank gives the same words. Refuses damaged words, and
 * then changes nothing. */
bool cell_search_restore(struct cell_search *search, const uint32_t *words, size_t count,
                         struct error *err);
