/* Free text as line comments, written so that none of it can end the comment or extend it. */
#pragma once
#include <stdio.h>

/* Puts `marker` before every line. Writes nothing if `text` is NULL. */
void comment_write(FILE *stream, const char *marker, const char *text);
