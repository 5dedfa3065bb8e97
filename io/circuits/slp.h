/* Straight-line programs, as NIST's circuit complexity project publishes them. */
#pragma once
#include "io/codec.h"

comment_blanker blank_slp_comments;
bool looks_like_slp(const struct text *text);
format_reader read_slp;
circuit_writer write_slp;
