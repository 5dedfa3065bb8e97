/* A function that can fail returns false and leaves one message in a struct error.
 * Only the command line prints it. */
#pragma once
#include <stdbool.h>

enum error_kind {
    ERROR_INPUT,  /* bad usage or a bad file: exit status 2 */
    ERROR_FAILURE /* the machine or the run failed: exit status 1 */
};

struct error {
    enum error_kind kind;
    char message[1024];
};

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Each of these returns false. */
PRINTF_LIKE(2) bool refuse(struct error *err, const char *format, ...); /* ERROR_INPUT */
PRINTF_LIKE(2) bool fail(struct error *err, const char *format, ...);   /* ERROR_FAILURE */
/* Puts "prefix: " before the message and keeps its kind. */
PRINTF_LIKE(2) bool fail_context(struct error *err, const char *format, ...);
