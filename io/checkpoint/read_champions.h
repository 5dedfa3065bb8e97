/* Reads a checkpoint's best circuits, and when each changed. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "io/checkpoint/store.h"

bool read_champions(hid_t file, struct checkpoint *run, struct error *err);
/* After the champions, which give the number of levels. */
bool read_milestones(hid_t file, struct checkpoint *run, struct error *err);

/* From `rows`, which are the group's levels, and its hops and circuits. */
bool fill_champions(hid_t file, const char *group, const uint64_t *rows, size_t levels,
                    const struct ports *ports, struct saved_champion *champions, struct error *err);
