/* The constants of the search. Heat is in thousandths of a gate. Every combination within the
 * ranges is safe. */
#pragma once
#include "search/cell_tuning_list.h"
#include "search/linear_tuning_list.h"

/* clang-format off */
/*    name                  default  lowest  highest  help */
#define TUNING_LIST(X) \
    /* Starts */ \
    X(starts,                    64,      0,      64, "how many of the starts that apply are built") \
    X(start_spread,               4,      1,    1000, "a start is given up at this many times the gates of the smallest") \
    /* A new attempt's strategy */ \
    X(odds_champion,             20,      0,     100, "per cent of later attempts that go on from the best circuit") \
    X(odds_champions_start,      60,      0,     100, "per cent of the others that begin as the best circuit's line did") \
    X(odds_built_start,          25,      0,     100, "per cent of the rest that begin from a built start, not from nothing") \
    X(odds_least_wrong,          10,      0,     100, "per cent of growing attempts that learn the least wrong rows first") \
    X(odds_least_wrong_listed,   50,      0,     100, "the same for a list of rows, few of which are near any origin") \
    X(odds_least_sensitive,      25,      0,     100, "per cent of the others that learn the least sensitive rows first") \
    X(odds_swaps,                50,      0,     100, "per cent of attempts that let gates trade readers") \
    X(odds_borrowed_xor,         60,      0,     100, "per cent of growing attempts that borrow XOR where the gate set has none") \
    X(wary_openings,            133,      0,     255, "a bit for each of the first eight attempts that is wary of XOR") \
    X(odds_wary,                 30,      0,     100, "per cent of later attempts that are wary of XOR") \
    X(odds_wary_few_xors,        70,      0,     100, "the same while the best circuit has few XORs") \
    X(few_xors,                  15,      0,     100, "per cent of its gates under which they are few") \
    X(many_xors,                 65,      1,     101, "per cent from which no attempt on the best or the given circuit is wary") \
    X(xor_heat,                  50,      1,     100, "per cent of the usual heat that such an attempt has") \
    X(slower_growth_epochs,     256,      1, 1000000, "age of a run from which new attempts may grow more slowly") \
    X(coolest,                  450,      1,    5000, "least heat that an attempt begins its cycles with; suits large circuits") \
    X(hottest,                  700,      1,    5000, "most heat that it begins them with; suits small circuits") \
    /* Its life */ \
    X(most_attempts,              8,      1,      32, "attempts that run side by side, for each bound") \
    X(islands_an_attempt,         4,      1,  100000, "islands that it takes to add an attempt to the first four") \
    X(first_cycle,               32,      1, 1000000, "epochs of an attempt's first cycle of cooling") \
    X(first_cycle_numeric,      128,      1, 1000000, "the same under a bound on a number's error") \
    X(first_cycle_by_age,        16,      1, 1000000, "a first cycle is an epoch longer for each so many that the run has had") \
    X(barren_cycles,              3,      0,      20, "further cycles for an attempt that has had no correct circuit") \
    X(promise,                    2,      0,     100, "an attempt lives on within this many of its last cycle's gains of the best") \
    X(grown_share,               25,      1,     100, "per cent of an attempt's walkers that must be right to end its growth") \
    X(overgrowth,               150,    100,   10000, "per cent of the best circuit's gates at which growth is given up") \
    X(stuck_epochs,             256,      1, 1000000, "epochs with no new row after which growth is given up") \
    /* Its share of the islands */ \
    X(large_gates,              180,      1,   32768, "a circuit with more gates counts as large") \
    X(share_leader,               6,      1,    1000, "shares of the islands for the best attempt; most have one") \
    X(share_large_leader,        14,      1,    1000, "the same if its circuits are large") \
    X(lagging,                  104,    100,   10000, "per cent of the best price from which no attempt counts as the best") \
    X(share_runner_up,            4,      1,    1000, "shares for the second best, and one fewer for each after it") \
    X(share_growing,              3,      1,    1000, "shares for a growing attempt that is still smaller than the best circuit") \
    /* Heat */ \
    X(growing_heat,             650,      1,    5000, "heat while a circuit grows") \
    X(cold,                     200,      1,    5000, "heat at the end of a cycle") \
    X(small_gates,              110,      1,   32768, "a circuit with more gates is heated less") \
    X(pulse_walkers,             16,      1, 1000000, "walkers at which a cycle has two pulses; four times as many double them") \
    X(shortest_pulse,            32,      1, 1000000, "epochs") \
    X(shortest_large_pulse,      64,      1, 1000000, "the same for a large circuit") \
    X(hot_until,                680,      0,     800, "thousandths of a pulse for which it keeps its heat") \
    X(cold_from,                937,    801,    1000, "thousandths of a pulse after which it is cold") \
    /* Selection */ \
    X(growing_half_life,         10,      1,   10000, "gates that halve a growing walker's offspring") \
    X(cold_half_life,            13,      1,   10000, "the same for a small circuit, after a cold epoch") \
    X(large_half_life,         8000,      1, 1000000, "the same for a large one, times its gates squared over its cycle's epochs") \
    X(most_offspring,             8,      2,     255, "copies of one island in a global selection") \
    /* Work and rows */ \
    X(epoch_work,            400000,   1000, 1 << 26, "a lone walker's work in an epoch; a move of a small circuit takes about 400") \
    X(global_memory_slowdown,     4,      1,     100, "divides the work of a walker that outgrows a GPU's shared memory") \
    X(crowd,                    256,      1, 1 << 30, "walkers from which each new row gets half the moves") \
    X(needed_rows,                4,      1,    1000, "rows a gate; a table with no more than these is used whole") \
    X(guarded_rows,              24,      1,    1000, "most rows a gate in the sample of a correct circuit") \
    X(rows_by_heart,              6,      0,    1000, "with no more rows a gate, a growing circuit's sample is rationed") \
    X(first_rows,               256,      1,    4096, "the ration at first") \
    X(row_ration,                 3,      0,    1000, "its rise in an epoch, divided by one more than the moves a row and gate") \
    X(rows_an_epoch,             24,      1,    4096, "most rows that a sample is given room to gain in an epoch") \
    X(screen_blocks,             64,      1,    4096, "blocks of 1,024 rows that screen a number's moves, in a table with eight times as many") \
    X(screened_heat,            250,      1,    5000, "heat that the cycles of such a table begin with") \
    /* Costs */ \
    X(doubt_while_patching,      12,      0,    1000, "gates that each doubling of the wrong rows counts as, in exact growth") \
    X(doubt,                      4,      0,    1000, "the same otherwise") \
    X(least_penalty,           2000,      1,  100000, "thousandths of a gate for a level too many, or a gate that the set lacks") \
    X(and_penalty,           100000,      1,  100000, "the same where ANDs are bounded, and for an AND too many") \
    X(penalty_by_heat,          170,      0,    1000, "that penalty is at least this per cent of the attempt's first heat") \
    X(cheap_gate_floor,         150,      0,    1000, "per cent of the heat that a cheap gate is weighed at, at least") \
    X(cheap_gate,                30,      0,     100, "per cent of a typical gate under which every second cycle cools the cheap ones") \
    X(dear_gate,                  8,      1,     100, "cheap gates that a typical one then weighs at most") \
    X(borrowed_xor,               4,      1,       9, "thirds of an AND that a borrowed XOR costs at first") \
    X(wary_xor,                 300,    100,    1000, "per cent of its price that a wary attempt weighs an XOR at, as a cycle begins") \
    X(budget_release,           150,    100,   10000, "how fast a first cycle is given the mean error allowed, in per cent of its pace") \
    X(row_tolerance,              4,      1,    1000, "most error of a row in the first cycle, in multiples of the mean allowed") \
    /* Sweeps */ \
    X(sweep_gates,              200,      1, 1 << 30, "a best circuit with fewer gates is not swept") \
    X(walker_gates,            1200,      1,   32768, "one with more is left to the sweeps") \
    X(sweep_megabytes,      1 << 30,      1, 1 << 30, "most memory for a rank's sweeps, which never take over half of a device's") \
    X(sweep_rivals,             115,    100,    1000, "per cent of the best start's price up to which others are swept too") \
    X(sweep_layers,             100,      1,  100000, "layers are as wide as leaves a circuit at least this many") \
    X(first_sweep_pulse,         12,      1, 1000000, "sweeps of the first pulse") \
    X(sweep_pulse_by_age,        25,      0,    1000, "per cent of the sweeps so far that a later pulse is longer by") \
    X(sweep_survivors,           30,      1,     100, "per cent of the swept circuits that outlive a pulse") \
    X(odds_crossover,            80,      0,     100, "per cent of their offspring that have two parents") \
    X(fathers_outputs,           50,      0,     100, "per cent of such a child's outputs that are the second parent's") \
    X(crossover_pulse,           16,      1, 1000000, "sweeps of the shortest pulse in which such a child can catch up") \
    X(sweep_heat,               250,      1,    5000, "heat that the first pulse begins with") \
    X(sweep_coolest,            150,      1,    5000, "least heat that a later one begins with") \
    X(sweep_hottest,           2000,      1,    5000, "most heat that it begins with") \
    X(sweep_stalled,             50,      0,    1000, "thousandths of its size that a circuit must lose in a pulse, or get more heat") \
    X(sweep_overheated,           3,      0,    1000, "thousandths that it may gain, or get less") \
    X(sweep_cold,               100,      1,    5000, "heat at the end of a pulse") \
    X(sweep_tries,                3,      0,       8, "first gates of a chain that a sweep's move draws") \
    X(sweep_effort,               6,      1,     100, "searches and checks after which that move gives up") \
    X(sweep_xor_effort,         150,    100,    1000, "per cent of both where the gate set has XOR") \
    X(most_sweep_share,         900,      1,     999, "thousandths of the work that sweeps get at first, and at most") \
    X(least_sweep_share,         50,      1,     999, "the least that they get") \
    X(least_large_sweep_share,  300,      1,     999, "the same while the best circuit is left to them") \
    X(growth_hope,               40,      0,   10000, "ten-thousandths of the best price that walkers are credited with in a pulse") \
    X(growth_hope_gates,          8,      0,   10000, "and gates besides, which count where the circuit is small enough to grow") \
    /* Windows of a netlist */ \
    X(window_inputs,             10,      2,      12, "most inputs of a window") \
    X(least_window_inputs,        8,      2,      12, "each window draws its limit from here up") \
    X(window_gates,              60,      2,     400, "most gates of a window") \
    X(least_window_gates,         6,      1,     400, "a smaller one is left out") \
    X(choosy_window_gates,       20,      1,     400, "each pass draws that limit up to here") \
    X(window_work,              400,    100, 1000000, "work of a visit, for each gate of the window") \
    X(crowded_window_work,   400000,    100, 1 << 26, "the whole of it on a GPU that has a walker for every window") \
    X(window_penalty,          2000,      1,  100000, "thousandths of a gate for each level by which an output is late") \
    X(window_heat,              600,      1,    5000, "most heat that a visit begins with") \
    X(window_coolest,           350,      1,    5000, "least heat that it begins with") \
    X(window_cold,              120,      1,    5000, "heat at its end") \
    X(window_swap,               20,      0,     255, "256ths of its moves that trade readers") \
    X(window_part_gates,       2500,     16, 1 << 22, "most gates of a part, which one core cuts into windows") \
    X(window_passes,              5,      1,    1000, "times that it is cut, annealed and stitched in an epoch; twice that on a GPU") \
    X(regrouped_passes,         100,      0,     256, "256ths of the passes before which a part is regrouped") \
    X(dissolved_gates,           32,      0,     256, "most 256ths of the shared gates that an epoch's regrouping undoes") \
    X(refactoring_inputs,        12,      3,      12, "most inputs of a cone that is written anew") \
    X(refactoring_growth,        20,      0,    1000, "percent by which a part may grow by that") \
    X(refactoring_passes,         8,      1,    1000, "passes of windows in which it must shrink back") \
    /* Pattern sweeps */ \
    X(part_gates,               600,      8, 1 << 16, "gates of the smallest parts; the others have 6 and 36 times as many") \
    X(part_work,              10000,     10, 1000000, "work on a part, for each gate; a unit is about 10 ns of a core") \
    X(least_part_work,     10000000,   1000, 1 << 30, "the least work of an epoch, for each core") \
    X(pattern_words,             32,      4,     256, "words of 64 patterns that a part is simulated on") \
    X(pattern_divisors,         300,      8,   10000, "nodes around a gate that its replacement is sought among") \
    X(pattern_readers,          200,      0,  100000, "nodes above it that a proof takes in") \
    X(pattern_conflicts,        100,      1,  100000, "conflicts after which that proof is given up") \
    X(pattern_refutations,        4,      1,     100, "counterexamples after which the gate is left") \
    X(pattern_heat,             250,      1,    5000, "heat of a part's first sweep") \
    X(pattern_cold,             100,      1,    5000, "heat of its last") \
    /* The tools' shares */ \
    X(merging_conflicts,        100,      1, 1000000, "conflicts after which two gates are left apart") \
    X(merging_work,       150000000,   1000, 1 << 30, "most work of a round of SAT sweeping; the next goes on from there") \
    X(tools,                     63,      1,      63, "a bit for each that may run: SAT sweeping, refactoring, windows, and each size of part") \
    X(least_tool_share,          20,      1,    1000, "thousandths of the best tool's work that one gets while it gains nothing") \
    X(least_window_share,       200,      1,    1000, "the same for windows and for refactoring") \
    X(gpu_credit,                 8,      1,     100, "times that their gains count on a GPU") \
    CELL_TUNING_LIST(X) \
    LINEAR_TUNING_LIST(X) \
    /* Moves */ \
    X(move_tries,                 3,      0,      20, "tries with new gates, after no existing node has fitted") \
    X(move_top_first,           128,      0,     255, "256ths of tries that skip the search for a single gate") \
    X(move_two_tops,             26,      0,     255, "256ths of the wider tries that fix two gates in a chain") \
    X(move_branch,               40,      0,     255, "256ths of them that build a multiplexer's branch") \
    X(move_branch_for_depth,    128,      0,     255, "the same under --max-depth, where it brings a late signal forward") \
    X(move_xor_top,              77,      0,     255, "256ths of the fixed gates that are XORs") \
    X(move_favoured_xor_top,    190,      0,     255, "the same in an attempt on a circuit that has many_xors") \
    X(move_cone,                179,      0,     255, "256ths of their operands that come from the gate's own cone") \
    X(move_swap,                 90,      0,     255, "256ths of moves that trade readers, in attempts that do")
/* clang-format on */
