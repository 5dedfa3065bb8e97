/* Reads what a run on LUTs or cells adds to a checkpoint. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "io/checkpoint/store.h"

/* After the champions and the milestones, to which it adds cells and delays. */
bool read_mapping(hid_t file, struct checkpoint *run, struct error *err);
