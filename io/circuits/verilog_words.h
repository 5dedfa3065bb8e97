/* What Verilog allows as a name. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* Of Verilog 2005. */
bool is_verilog_keyword(const char *word);
/* The words that SystemVerilog and Icarus add; in plain Verilog they are names. */
bool is_later_keyword(const char *word);
/* The length of the plain identifier at the start of `text`; 0 if there is none. */
size_t verilog_identifier_length(const char *text);
/* A keyword of any of these, or a name that Icarus takes for one. */
bool is_reserved_in_verilog(const char *name);
/* The name, with a backslash before it and a blank after it if it needs them; g_free it. */
char *verilog_escaped(const char *name);
