#pragma once
#include <stddef.h>

/* What this process may use: the machine's memory, or less under `ulimit -v`, or in a container or
 * a Slurm job that cgroups version 2 confine. */
size_t cpu_memory_bytes(void);
