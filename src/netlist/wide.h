/* The search on a netlist of any width. It has no table: it changes the circuit in steps, and
 * proves each one. Every rank holds the whole circuit, and every call but the accessors is
 * collective. The same netlist and settings give the same circuits at every epoch, on any back
 * end, threads and ranks. */
#pragma once
#include "core/deadline.h"
#include "netlist/effort.h"
#include "search/settings.h"
#include "search/status.h"

struct ranks;
struct wide_search;

/* "sat_sweeping", "refactoring", "windows" or "pattern_sweeps" */
const char *wide_tool_name(enum wide_tool tool);

/* Copies the netlist, which all ranks must have, and makes it the champion if it meets the goal.
 * Refuses a gate set that cannot build every function. Of the settings it reads the gate set, the
 * bound on depth, the seed, the tuning, and islands times population. NULL on failure. */
struct wide_search *wide_create(const struct device *device, struct ranks *ranks,
                                const struct circuit *netlist,
                                const struct search_settings *settings, struct error *err);
void wide_destroy(struct wide_search *search); /* takes NULL; not collective */

/* All ranks get the same outcome. An epoch that is stopped or fails changes nothing. */
enum outcome wide_epoch(struct wide_search *search, const struct deadline *deadline,
                        struct error *err);

/* Has `prepared`, `epochs` and `moves`. */
const struct search_status *wide_status(const struct wide_search *search);
/* Proved equal to the netlist, and with its port names. */
const struct champion *wide_champion(const struct wide_search *search);
const struct wide_effort *wide_effort(const struct wide_search *search);
/* For which this rank's device has been evolving windows, in this process. */
double wide_device_seconds(const struct wide_search *search);

/* All that the search needs to go on, the champion included, and the same on every rank. The first
 * word is the version of its layout. Not collective. The caller frees the words. */
uint32_t *wide_save(const struct wide_search *search, size_t *count);
/* Into a search that was created with the same ports and settings; every rank gives the same
 * words. Refuses damaged words, and then changes nothing. Not collective. */
bool wide_restore(struct wide_search *search, const uint32_t *words, size_t count,
                  struct error *err);
