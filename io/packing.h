/* GVariants as they are stored and sent: little-endian on any machine. */
#pragma once
#include <glib.h>

/* Takes the floating variant; free the result. */
void *variant_to_bytes(GVariant *variant, size_t *size);
/* Any bytes give a value of the type, so check it; g_variant_unref it. */
GVariant *variant_from_bytes(const char *type, const void *bytes, size_t size);
