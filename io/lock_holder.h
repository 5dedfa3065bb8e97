/* The text of a lock file, which names a process so that others can tell whether it still lives. */
#pragma once

enum holder_state {
    HOLDER_UNKNOWN, /* on another host or in another container, or the text names nobody */
    HOLDER_DEAD,
    HOLDER_RUNNING, /* or killed, and not yet gone */
    HOLDER_SUSPENDED
};

/* For this process, and different each time. The caller frees both texts. */
char *holder_text_new(void);
char *holder_describe(const char *text); /* "process 12 on node3" */
enum holder_state holder_state(const char *text);
