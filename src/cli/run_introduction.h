/* The lines on stderr that say how a run is set up. */
#pragma once
#include "run/facts.h"

void print_introduction(const struct run_facts *run);
