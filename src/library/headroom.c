#include "library/headroom.h"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { HEADROOM_BYTES = 32 << 20 };
enum { PARSING_FACTOR = 12 }; /* Verilog, the most wasteful, takes about 8 bytes a byte */
enum { MAPPED, RESIDENT, SHARED, CODE, UNUSED, DATA, NUM_FIGURES }; /* of /proc/self/statm */

static bool read_usage(size_t bytes[NUM_FIGURES])
{
    char text[256] = "", *next = text;
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool ok = read(file, text, sizeof text - 1) > 0;
    close(file);
    for (int figure = 0; figure < NUM_FIGURES; figure++)
        bytes[figure] = strtoul(next, &next, 10) * (size_t)sysconf(_SC_PAGESIZE);
    return ok;
}

static bool exceeds(int resource, size_t bytes)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && bytes > limit.rlim_cur;
}

static size_t stack_bytes(void)
{
    size_t bytes = 0;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_getstacksize(&attributes, &bytes);
    pthread_attr_destroy(&attributes);
    return bytes;
}

static bool would_be_refused(const size_t used[NUM_FIGURES], size_t bytes)
{
    return exceeds(RLIMIT_AS, used[MAPPED] + bytes) || exceeds(RLIMIT_DATA, used[DATA] + bytes);
}

/* What malloc has kept of the blocks that were freed. It is slow to count. */
static size_t idle_heap_bytes(void)
{
#if __GLIBC_PREREQ(2, 33)
    return mallinfo2().fordblks;
#else
    return 0;
#endif
}

bool memory_is_low(size_t resident_limit, unsigned threads)
{
    size_t used[NUM_FIGURES];
    const size_t stacks = threads * stack_bytes();
    if (!read_usage(used))
        return false;
    if (used[RESIDENT] + HEADROOM_BYTES > resident_limit)
        return true;
    if (!would_be_refused(used, stacks + HEADROOM_BYTES))
        return false;
    const size_t idle = idle_heap_bytes();
    return would_be_refused(used, stacks + (idle < HEADROOM_BYTES ? HEADROOM_BYTES - idle : 0));
}

bool memory_suffices_to_parse(size_t size)
{
    size_t used[NUM_FIGURES];
    return size < HEADROOM_BYTES / 2 / PARSING_FACTOR || !read_usage(used) ||
           !would_be_refused(used, PARSING_FACTOR * size);
}
