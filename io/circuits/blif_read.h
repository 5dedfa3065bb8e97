/* Reads BLIF. One model is the design, and the others are its cells. */
#pragma once
#include "io/codec.h"

format_reader read_blif;
comment_blanker blank_blif_comments;
