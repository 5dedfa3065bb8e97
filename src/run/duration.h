#pragma once
#include "core/error.h"

/* Reads 30, 30s, 1.5m, 2h or 1d, or a clock's M:SS, H:MM:SS or Slurm's D-H:MM:SS. */
bool duration_parse(const char *text, double *seconds, struct error *err);
