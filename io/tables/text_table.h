/* A .txt file, whose first lines show how its table is laid out. */
#pragma once
#include "io/codec.h"

comment_blanker blank_text_comments;
format_reader read_text_table;
