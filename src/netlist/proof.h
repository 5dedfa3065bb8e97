/* The proof of a window's result. It shares no code with the kernels. */
#pragma once
#include "core/circuit.h"

#include <stddef.h>

/* Whether `result` is a well-formed circuit of AND and XOR gates that agrees with `window` on
 * every row. The two have the same ports, and few inputs. */
bool window_is_proved(const struct circuit *window, const struct circuit *result);
/* A column of `words` for each node. The caller frees them. */
uint64_t *evaluate_all_rows(const struct circuit *circuit, size_t words);

#define FAILED_PROOF                                                                               \
    "a fault in evogate or its device: the result of a window failed its proof, and is not "       \
    "applied"
