#include "io/packing.h"

#include "core/memory.h"

/* Takes the variant. */
static GVariant *swapped_if_needed(GVariant *variant)
{
    g_autoptr(GVariant) own = g_variant_ref_sink(variant);
    return G_BYTE_ORDER == G_LITTLE_ENDIAN ? g_variant_ref(own) : g_variant_byteswap(own);
}

void *variant_to_bytes(GVariant *variant, size_t *size)
{
    g_autoptr(GVariant) packed = swapped_if_needed(variant);
    *size = g_variant_get_size(packed);
    return duplicate(g_variant_get_data(packed), *size, 1);
}

GVariant *variant_from_bytes(const char *type, const void *bytes, size_t size)
{
    g_autoptr(GBytes) aligned = g_bytes_new(bytes, size);
    return swapped_if_needed(g_variant_new_from_bytes(G_VARIANT_TYPE(type), aligned, FALSE));
}
