/* What a wide search has done with each of its tools, over all ranks and resumes. */
#pragma once
#include <stdint.h>

enum wide_tool { TOOL_MERGING, TOOL_REFACTORING, TOOL_WINDOWS, TOOL_PATTERNS, NUM_WIDE_TOOLS };

struct tool_effort {
    uint64_t epochs;
    int64_t gates_saved;
};

struct wide_effort {
    struct tool_effort tools[NUM_WIDE_TOOLS];
    uint64_t windows; /* that were evolved */
};
