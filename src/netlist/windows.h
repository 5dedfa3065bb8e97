/* A round of windows: all ranks cut the same ones, and each anneals and proves its share. */
#pragma once
#include "netlist/round.h"

/* Fails if a result from the device does not pass its proof. */
enum outcome evolve_windows(const struct workshop *workshop, struct round *round,
                            const struct deadline *deadline, struct error *err);
