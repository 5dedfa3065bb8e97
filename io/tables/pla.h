/* Espresso's PLA, of every two-valued type. */
#pragma once
#include "io/codec.h"

comment_blanker blank_pla_comments;
format_reader read_pla;
table_writer write_pla;
