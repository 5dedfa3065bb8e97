/* The libFuzzer entry points. The program fuzz_NAME fuzzes the reader of the format NAME. */
#include "tests/fuzz/harness.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static const struct format *format;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!format)
        format = format_named(program_invocation_short_name + strlen("fuzz_"));
    g_assert(format && format->read);
    fuzz_reader(format, bytes, size);
    return 0;
}
