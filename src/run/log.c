#include "run/log.h"

#include "io/stream.h"
#include "run/history.h"
#include "run/json.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <unistd.h>

void log_abandon(struct run_log *log)
{
    if (log->file)
        fclose(log->file);
    *log = (struct run_log){0};
}

static bool cannot_write(const struct run_log *log, struct error *err)
{
    return fail(err, "cannot write '%s': %s", log->path,
                log->is_stream ? stream_error_text(errno) : g_strerror(errno));
}

static bool abandon_unless(bool ok, struct run_log *log)
{
    if (!ok)
        log_abandon(log);
    return ok;
}

bool log_open(struct run_log *log, const char *path, const struct run_listener *listener,
              const struct deadline *patience, struct error *err)
{
    const bool is_dash = strcmp(path, "-") == 0;
    *log = (struct run_log){.path = path,
                            .listener = listener,
                            .is_stream = !is_dash && path_is_stream(path),
                            .patience = patience};
    if (is_dash || log->is_stream)
        return true;
    log->file = fopen(path, "w");
    return abandon_unless(log->file || cannot_write(log, err), log);
}

/* Unless it `waits`, a FIFO with no reader stays closed, and that is no failure. */
static bool connect_stream(struct run_log *log, bool waits, struct error *err)
{
    if (!log->is_stream || log->file)
        return true;
    log->descriptor = waits ? stream_open(log->path, log->patience) : stream_try_open(log->path);
    if (log->descriptor < 0)
        return errno == EAGAIN || cannot_write(log, err);
    log->file = stream_wrap(log->descriptor, log->patience);
    if (!log->file)
        close(log->descriptor);
    return log->file || cannot_write(log, err);
}

static bool would_wait(const struct run_log *log)
{
    return log->is_stream && !(log->file && stream_is_ready(log->descriptor));
}

/* `step` has a circuit's size only if `found`. */
static bool write_line(const struct run_log *log, const char *stop, const struct milestone *step,
                       bool found, const struct technology *technology, struct error *err)
{
    json_object *line = json_object_new_object();
    json_put_text(line, "event", stop ? "stop" : "best");
    json_put_count(line, "epoch", step->epoch);
    json_put_real(line, "seconds", step->seconds);
    json_put_count(line, "moves", step->moves);
    json_put_count(line, "level", step->level);
    if (found)
        json_put_size(line, step->size, technology);
    if (stop)
        json_put_text(line, "stop", stop);
    g_autofree char *text =
        g_strconcat(json_object_to_json_string_ext(line, JSON_C_TO_STRING_PLAIN), "\n", NULL);
    json_object_put(line);
    if (!log->file)
        return listener_output(log->listener, text, strlen(text), err);
    return (fputs(text, log->file) >= 0 && fflush(log->file) == 0) || cannot_write(log, err);
}

static bool write_history(struct run_log *log, const struct checkpoint *record, bool waits,
                          struct error *err)
{
    bool ok = connect_stream(log, waits, err);
    while (ok && log->milestones_written < record->num_milestones && (waits || !would_wait(log)))
        ok = write_line(log, NULL, &record->milestones[log->milestones_written++], true,
                        record->technology, err);
    return ok;
}

bool log_catch_up(struct run_log *log, const struct checkpoint *record, struct error *err)
{
    return !log->path || abandon_unless(write_history(log, record, false, err), log);
}

bool log_finish(struct run_log *log, const struct checkpoint *record, const char *stop,
                struct error *err)
{
    if (!log->path)
        return true;
    const struct milestone end = milestone_now(record, 0);
    const bool ok =
        write_history(log, record, true, err) &&
        write_line(log, stop, &end, record->champions[0].found, record->technology, err) &&
        (!log->file || fclose(g_steal_pointer(&log->file)) == 0 || cannot_write(log, err));
    log_abandon(log);
    return ok;
}
