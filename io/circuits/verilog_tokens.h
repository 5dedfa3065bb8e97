/* Cuts Verilog into tokens, passing over attributes and harmless directives. */
#pragma once
#include "io/text.h"

#include <glib.h>
#include <stdint.h>

enum token_kind {
    TOKEN_END,
    TOKEN_NAME, /* an escaped one is without its backslash */
    TOKEN_KEYWORD,
    TOKEN_NUMBER, /* decimal digits */
    TOKEN_BASED,  /* what follows a quote, as "b101" or "shff", in lower case */
    TOKEN_STRING, /* with its quotes */
    TOKEN_SYMBOL
};

/* Stands in a string for each byte that is not UTF-8. */
enum { UNDECODED_BYTE = 0x7f };

struct token_place {
    const char *start;
    size_t line;
};

/* The current token, and the text after it. */
struct tokens {
    enum token_kind kind;
    GString *text;
    size_t line;
    bool after_top;         /* the attribute (* top *) came just before it */
    const char *attributes; /* the first "(*" of those just before it, or NULL */
    const char *start, *rest;
    size_t rest_line;
};

/* Comes before cutting. */
comment_blanker blank_verilog_comments;

struct tokens tokens_new(const char *source); /* at the first token */
/* Goes on with the token at `place`, which an earlier token's `start` and `line` gave. */
void tokens_return_to(struct tokens *tokens, struct token_place place);
/* A copy that has moved on by one token; free it too. */
struct tokens tokens_peek(const struct tokens *tokens);
void tokens_free(struct tokens *tokens);
void tokens_advance(struct tokens *tokens);

/* These match a keyword or a symbol, never a name. */
bool token_is(const struct tokens *tokens, const char *text);
bool tokens_accept(struct tokens *tokens, const char *text);
bool tokens_expect(struct tokens *tokens, const char *text, struct error *err);
/* SystemVerilog's keywords come as names. */
bool token_is_name(const struct tokens *tokens, const char *name);

/* A whole number for a range or an index, perhaps negative. */
bool tokens_read_index(struct tokens *tokens, int32_t *index, struct error *err);

/* Refuses the current token. */
bool refuse_token(const struct tokens *tokens, const char *expected, struct error *err);
