/* The search on a linear or affine map: islands anneal circuits of XORs, and the best of each epoch
 * is proved on the basis rows. Each rank holds its own islands. The same map and settings give the
 * same circuits at every epoch, on any back end, threads and ranks. */
#pragma once
#include "core/deadline.h"
#include "search/settings.h"
#include "search/status.h"

struct linear_search;
struct ranks;

/* Refuses a netlist or a gate set that this search cannot take, and names the cause. */
bool linear_search_accepts(const struct circuit *netlist, const struct gate_set *set,
                           struct error *err);
/* For one that it accepts: whether it must add inverters, which it does not try to save. */
bool linear_search_needs_inverters(const struct circuit *netlist, const struct gate_set *set);

/* Collective. It accepts given.netlist, and given.from is NULL or equal to that. It has a champion
 * at once, unless inverters exceed the bound on depth. Refuses a bound that no circuit can meet.
 * NULL on failure. */
struct linear_search *linear_create(const struct device *device, struct ranks *ranks,
                                    struct given_circuits given,
                                    const struct search_settings *settings, struct error *err);
void linear_destroy(struct linear_search *search); /* takes NULL */

/* A circuit with the netlist's ports, which becomes the champion if it is right and better. */
void linear_offer(struct linear_search *search, const struct circuit *circuit);

/* Goes on counting from the epochs and moves of a run whose state could not be restored. */
void linear_count_from(struct linear_search *search, const struct search_status *counts);

/* Collective. All ranks get the same outcome. An epoch that is stopped or fails changes nothing. */
enum outcome linear_epoch(struct linear_search *search, const struct deadline *deadline,
                          struct error *err);

/* Has `prepared`, `epochs` and `moves`. */
const struct search_status *linear_status(const struct linear_search *search);
const struct champion *linear_champion(const struct linear_search *search);
double linear_device_seconds(const struct linear_search *search);

/* Collective. Rank 0 gets all that the search needs to go on, and first its version. The caller
 * frees the words. */
uint32_t *linear_save(const struct linear_search *search, size_t *count);
/* Into a new search with the same map and settings; every rank gives the same words. Refuses
 * damaged words, and then changes nothing. */
bool linear_restore(struct linear_search *search, const uint32_t *saved, size_t count,
                    struct error *err);
