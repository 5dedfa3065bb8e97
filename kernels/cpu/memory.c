#include "kernels/cpu/memory.h"

#include <glib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static guint64 limit_of_group(const char *group)
{
    g_autofree char *path = g_strconcat("/sys/fs/cgroup", group, "/memory.max", NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && g_ascii_isdigit(*text)
               ? g_ascii_strtoull(text, NULL, 10)
               : G_MAXUINT64;
}

/* A group is also bound by all above it. */
static guint64 limit_of_groups(void)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL) ||
        !g_str_has_prefix(text, "0::"))
        return G_MAXUINT64;
    char *group = g_strchomp(text) + strlen("0::");
    guint64 least = limit_of_group(group);
    for (char *slash = strrchr(group, '/'); slash; slash = strrchr(group, '/')) {
        *slash = '\0';
        const guint64 limit = limit_of_group(group);
        least = MIN(least, limit);
    }
    return least;
}

size_t cpu_memory_bytes(void)
{
    const guint64 physical = (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)sysconf(_SC_PAGESIZE);
    const guint64 groups = limit_of_groups();
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &addresses);
    return MIN(MIN(physical, groups), addresses.rlim_cur);
}
