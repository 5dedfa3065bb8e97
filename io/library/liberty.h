/* Synopsys's format for cell libraries (.lib). */
#pragma once
#include "io/library/catalogue.h"

bool read_liberty(struct catalogue *catalogue, const struct text *text, struct error *err);
