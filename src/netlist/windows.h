/* A round of windows. Each part is cut into windows, annealed, proved and stitched several times.
 * The host does this for all of a rank's parts side by side, and the device takes their windows at
 * once. */
#pragma once
#include "netlist/round.h"

/* Fails if a result from the device does not pass its proof. */
enum outcome evolve_windows(const struct workshop *workshop, bool refactors, struct round *round,
                            const struct deadline *deadline, struct error *err);
