/* A run's first step: it reads the input, opens the devices, and builds the starts or resumes. */
#pragma once
#include "run/state.h"

/* Collective. If it is stopped, the run has whatever was ready by then. */
enum outcome run_begin(struct run *run, struct error *err);
