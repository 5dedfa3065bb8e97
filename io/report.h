/* A run as one HTML page that needs no other file and no script. */
#pragma once
#include "io/checkpoint/checkpoint.h"

/* `goal` is the run's own. A path that ends in .svg gets the circuit's drawing alone.
 * Replaces the file atomically. */
bool report_write(const struct checkpoint *run, const struct goal *goal, const char *path,
                  struct error *err);
