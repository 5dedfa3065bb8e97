#include "io/lock_holder.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

/* One to a line. A process id is used again in time, but never with the same start. */
enum { LINE_HOST, LINE_PID, LINE_START, LINE_PID_SPACE, LINE_TOKEN, NUM_LINES };

/* Names the processes that share our ids, which a host's name does not. Empty if unknown. */
static char *pid_space(void)
{
    g_autofree char *boot = NULL;
    g_autofree char *namespace = g_file_read_link("/proc/self/ns/pid", NULL);
    if (!namespace || !g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, NULL, NULL))
        return g_strdup("");
    return g_strjoin(" ", g_strchomp(boot), namespace, NULL);
}

enum { STATUS_STATE = 0, STATUS_START = 19 };

/* The fields that follow the process's name in proc(5), or NULL. */
static char **process_status(pid_t pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
    g_autofree char *text = NULL;
    char *name_end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, ')') : NULL;
    g_auto(GStrv) fields = g_strsplit(name_end ? g_strchug(name_end + 1) : "", " ", -1);
    return g_strv_length(fields) > STATUS_START ? g_steal_pointer(&fields) : NULL;
}

char *holder_text_new(void)
{
    g_auto(GStrv) status = process_status(getpid());
    g_autofree char *space = status ? pid_space() : g_strdup("");
    g_autofree char *token = g_uuid_string_random();
    return g_strdup_printf("%s\n%d\n%s\n%s\n%s\n", g_get_host_name(), getpid(),
                           status ? status[STATUS_START] : "", space, token);
}

static char **lines_of(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    return g_strv_length(lines) > NUM_LINES ? g_steal_pointer(&lines) : NULL;
}

char *holder_describe(const char *text)
{
    g_auto(GStrv) lines = lines_of(text);
    return lines ? g_strdup_printf("process %s on %s", lines[LINE_PID], lines[LINE_HOST])
                 : g_strdup("an unknown process");
}

enum holder_state holder_state(const char *text)
{
    g_auto(GStrv) lines = lines_of(text);
    g_autofree char *space = pid_space();
    gint64 pid = 0;
    if (!lines || !*space || strcmp(lines[LINE_PID_SPACE], space) != 0 ||
        !g_ascii_string_to_signed(lines[LINE_PID], 10, 1, G_MAXINT, &pid, NULL))
        return HOLDER_UNKNOWN;
    g_auto(GStrv) status = process_status((pid_t)pid);
    if (!status) /* /proc may hide other users' processes */
        return kill((pid_t)pid, 0) != 0 && errno == ESRCH ? HOLDER_DEAD : HOLDER_UNKNOWN;
    const char state = status[STATUS_STATE][0];
    if (strcmp(status[STATUS_START], lines[LINE_START]) != 0 || state == 'Z' || state == 'X')
        return HOLDER_DEAD;
    return state == 'T' ? HOLDER_SUSPENDED : HOLDER_RUNNING;
}
