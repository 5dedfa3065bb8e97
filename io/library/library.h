/* A library of standard cells, from a Liberty or genlib file, as a technology. */
#pragma once
#include "core/error.h"
#include "core/technology.h"
#include "core/warning.h"
#include "io/text.h"

/* The content tells the two formats apart. Cells that cannot be used are listed in one warning.
 * NULL if the file is bad, or has no usable cell. */
struct technology *library_read(const char *path, struct warner warner, struct error *err);
/* The same from memory. */
struct technology *library_parse(struct text *text, struct warner warner, struct error *err);
void library_free(struct technology *library); /* takes NULL */

/* A versioned string of bytes, for checkpoints and for other ranks; free it. */
void *library_pack(const struct technology *library, size_t *size);
/* NULL if the bytes are damaged. */
struct technology *library_unpack(const void *bytes, size_t size, struct error *err);
