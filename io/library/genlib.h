/* The cell libraries of SIS and ABC. */
#pragma once
#include "io/library/catalogue.h"

bool read_genlib(struct catalogue *catalogue, struct text *text, struct error *err);
