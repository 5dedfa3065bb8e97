/* What a run leaves on stdout. A circuit that no file holds is printed there, so none is lost. */
#pragma once
#include "run/facts.h"

/* Fails if the circuit cannot be put in the format that was asked for. */
bool print_result(const struct run_facts *run, struct error *err);
