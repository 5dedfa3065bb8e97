/* Logisim's text table: names with a bar between inputs and outputs, a ruler, then the rows. */
#pragma once
#include "io/codec.h"

format_reader read_logisim;
