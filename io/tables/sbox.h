/* An S-box as a list of numbers, entry 0 first: bare, as an array pasted from a program, or as
 * PEIGEN's name and packed digits. */
#pragma once
#include "io/codec.h"

comment_blanker blank_sbox_comments;
format_reader read_sbox;

/* Runs another format's reader. If it refuses what is an S-box, the message says so instead. */
bool read_or_suggest_sbox(format_reader *read, struct design *design, struct text *text,
                          const struct read_options *options, struct error *err);
