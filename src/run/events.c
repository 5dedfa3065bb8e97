#include "run/events.h"

#include "io/stream.h"

#include <errno.h>
#include <string.h>

static void pass_warning(const char *message, void *context)
{
    const struct run_listener *listener = context;
    listener->hear(&(struct run_event){RUN_WARNING, message, strlen(message)}, listener->context);
}

struct warner listener_warner(struct run_listener *listener)
{
    return (struct warner){pass_warning, listener};
}

bool listener_output(const struct run_listener *listener, const char *text, size_t size,
                     struct error *err)
{
    errno = 0;
    return listener->hear(&(struct run_event){RUN_OUTPUT, text, size}, listener->context) ||
           fail(err, "cannot write '-': %s", stream_error_text(errno ? errno : EIO));
}
