/* The libFuzzer entry points. The program fuzz_NAME fuzzes the reader of the format NAME. */
#include "tests/fuzz/harness.h"

#include <errno.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_named(program_invocation_short_name + strlen("fuzz_"), bytes, size);
    return 0;
}
