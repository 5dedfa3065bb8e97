/* The constants of the search on LUTs and cells. */
#pragma once

/* clang-format off */
/*    name                  default  lowest  highest  help */
#define CELL_TUNING_LIST(X) \
    X(cell_prelude,              30,      0, 1000000, "epochs of the two-input search on a table before the first on cells; a fifth as many on a netlist") \
    X(cell_prelude_share,       100,      0,   10000, "further ones for each 100 on cells") \
    X(cell_gpu_prelude,           8,      1,    1000, "times as many of both on a GPU, where they are short; not for LUTs or a netlist") \
    X(cell_work,             100000,    100, 1 << 28, "a walker's moves in an epoch, times the size of a move") \
    X(cell_window_moves,         30,      1,   10000, "moves of a visit to a window, for each of its cells") \
    X(cell_proofs,               24,      0,  100000, "visits on patterns in an epoch, each with a proof by SAT") \
    X(cell_heat,                  0,      0,    5000, "thousandths of a typical cell that a cycle begins with; 0 for what suits the cells") \
    X(cell_cold,                550,      1,    1000, "thousandths of that heat which it ends with") \
    X(cell_cycle,                16,      1,  100000, "epochs of the first cycle; each is half as long again as the last") \
    X(cell_selection,            32,      0,   65536, "256ths by which each typical cell more raises a walker's odds of being replaced") \
    X(cell_penalty,             500,      0,  100000, "thousandths of a typical cell that a move may add to hurry a late one") \
    X(cell_pin_cost,             60,      0,     200, "thousandths of a LUT that the search charges for each of its inputs") \
    X(cell_tries,                 4,      1,     100, "proposals of one move") \
    X(cell_noise,                 0,      0,    4096, "256ths by which a candidate's score is blurred; 0 for what suits the cells") \
    X(cell_drop,                 48,      1,     128, "mean 256ths of its other operands that a move drops") \
    X(cell_open,                100,      0,     256, "256ths of moves that open an operand into its own") \
    X(cell_guide,               160,      0,     256, "256ths of new inner cells that begin from the best candidate") \
    X(cell_thrift,              128,      0,     256, "256ths of moves that prefer nodes which have other readers") \
    /* Narrow circuits, of up to 64 rows and 64 nodes */ \
    X(narrow_room,                8,      0,      64, "nodes that the best circuit must leave free, for their moves to be used") \
    X(narrow_heat,              700,      1,    5000, "as cell_heat, for LUTs") \
    X(narrow_gate_heat,         550,      1,    5000, "the same for a list of gates") \
    X(narrow_cold,              400,      1,    1000, "as cell_cold") \
    X(narrow_selection,          64,      0,   65536, "as cell_selection") \
    X(narrow_single_tries,        2,      0,     100, "proposals of a move that can afford one LUT") \
    X(narrow_double_tries,        3,      0,     100, "proposals of one that can afford two cells") \
    X(narrow_keep,              160,      0,     256, "256ths of new LUTs that keep a second operand, and of new gates that must drop one") \
    X(narrow_near,              140,      0,     256, "256ths of a new pair's operands that come from around the old cell") \
    X(narrow_xor_draws,           3,      1,       6, "times that an XOR is drawn as a pair's top gate, for once of any other")
/* clang-format on */
