/* A file's contents in memory. Readers parse from here, and may change the bytes as they go. */
#pragma once
#include "core/error.h"

#include <stddef.h>

struct text {
    const char *name; /* the path, for warnings; not owned */
    char *bytes;      /* followed by a NUL */
    size_t size;
    size_t position; /* of the next line */
    size_t line;     /* the number of the line last taken, from 1 */
};

/* The bytes as they are. The path "-" is the standard input. */
bool text_load(struct text *text, const char *path, struct error *err);
struct text text_from_memory(const char *name, const void *bytes, size_t size); /* copies */
void text_free(struct text *text);

/* Drops a byte-order mark, and ends lines with LF. */
void text_unify_lines(struct text *text);
/* After that, and after blanking any comments: refuses what is not UTF-8 or holds a NUL. */
bool text_check_utf8(const struct text *text, struct error *err);

/* Overwrites a format's comments with blanks, so that their bytes are never decoded. */
typedef void comment_blanker(struct text *text);
comment_blanker blank_hash_comments; /* from # to the end of the line */
/* Blanks the bytes from `start` up to `end`, but for line ends. */
void blank_out(char *start, const char *end);
/* The LF after `at`, or else the end of the text. */
char *text_line_end(const struct text *text, const char *at);

/* Whether the first lines match a regular expression, in either letter case. */
bool text_head_matches(const struct text *text, const char *pattern);

/* The next line, with a NUL in place of its line end; NULL after the last. */
char *text_next_line(struct text *text);
/* The same, stripped of blanks. Passes over lines that this leaves empty. */
char *text_next_content(struct text *text);

/* Cuts the next blank-separated word out of *cursor and moves past it; NULL after the last. */
char *next_word(char **cursor);

/* Refuses with "line N: " before the message. Returns false. */
PRINTF_LIKE(3) bool refuse_at(struct error *err, size_t line, const char *format, ...);
