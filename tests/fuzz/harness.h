/* Feeds arbitrary bytes to a format's reader, for libFuzzer and for the seeded test alike. */
#pragma once
#include "io/formats.h"

/* Aborts if the reader fails with no message, gives a malformed table, or gives one that changes
 * when it is written and read again. Returns whether the bytes were accepted.
 * `name` is that of a format, or else "liberty" or "genlib". */
bool fuzz_named(const char *name, const void *bytes, size_t size);
