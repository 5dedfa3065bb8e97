/* Every option, once. The parser, --help, the man page, the completion, --config and the settings
 * in a checkpoint all follow this list. A row is X(ID, field, type, members of struct option_row).
 * A choice's value is the position of its word, so the words follow the enum that they feed. */
#pragma once

/* clang-format off */
#define OPTIONS(X)                                                                                 \
    X(FORMAT, format, text, .name = "format", .heading = "Reading", .value = "NAME",               \
      .commands = FOR_READERS, .traits = TRAIT_REPEATED,                                           \
      .help = "the format of the table or circuit, in place of its extension")                     \
    X(OUTPUTS, outputs, count, .name = "outputs", .value = "N", .low = 1, .high = MAX_OUTPUTS,     \
      .commands = FOR_READERS, .traits = TRAIT_REPEATED,                                           \
      .help = "the last N columns are outputs, where the file does not say")                       \
    X(UNLISTED, unlisted, choice, .name = "unlisted", .choices = "free|zero",                      \
      .commands = FOR_READERS, .traits = TRAIT_REPEATED | TRAIT_DEFAULT,                           \
      .help = "what the rows that a list leaves out are")                                          \
    X(SBOX_BASE, sbox_base, choice, .name = "sbox-base", .choices = "10|16",                       \
      .commands = FOR_READERS, .traits = TRAIT_REPEATED,                                           \
      .help = "the base of the numbers in an S-box list, where it is in doubt")                    \
    X(TOP, top, text, .name = "top", .value = "NAME", .commands = FOR_READERS,                     \
      .traits = TRAIT_REPEATED,                                                                    \
      .help = "the module, model or S-box to read, where a file has several")                      \
    X(MATCH_PORTS, match_ports, choice, .name = "match-ports",                                     \
      .choices = "position|name|reversed|reversed-inputs|reversed-outputs",                        \
      .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED | TRAIT_DEFAULT,                     \
      .help = "how the ports of --from, or of the circuit to verify, go with the table's")         \
                                                                                                   \
    X(OUTPUT, output, list, .name = "output", .letter = 'o', .heading = "Writing",                 \
      .value = "FILE", .commands = FOR_RUN | FOR_REPORT,                                           \
      .help = "write the result to FILE; may be given several times. For batch, one folder")       \
    X(OUTPUT_FORMAT, output_format, text, .name = "output-format", .value = "NAME",                \
      .commands = FOR_RUN | FOR_CONVERT,                                                           \
      .help = "the format to write, in place of the extension")                                    \
    X(MAX_FANIN, max_fanin, count, .name = "max-fanin", .value = "N", .low = 2,                    \
      .high = MAX_INPUTS, .initial = 2, .commands = FOR_RUN | FOR_CONVERT,                         \
      .traits = TRAIT_REPEATED | TRAIT_DEFAULT,                                                    \
      .help = "merge trees of like gates into gates of up to N inputs")                            \
    X(NAME, name, text, .name = "name", .value = "NAME", .commands = FOR_RUN | FOR_CONVERT,        \
      .traits = TRAIT_REPEATED,                                                                    \
      .help = "the name of a model, a module or a C function; unless given, that of the input")    \
    X(KEEP_NAMES, keep_names, flag, .name = "keep-names", .commands = FOR_RUN | FOR_CONVERT,       \
      .traits = TRAIT_REPEATED,                                                                    \
      .help = "keep the model's name and every port exactly, so the result drops into a flow")     \
    X(LOG, log, text, .name = "log", .value = "FILE", .commands = FOR_RUN,                         \
      .help = "write the run's history as JSON lines")                                             \
                                                                                                   \
    X(GATES, gates, text, .name = "gates", .heading = "Goal", .value = "SET",                      \
      .initial_text = "xaig", .commands = FOR_READERS, .traits = TRAIT_FIXED,                      \
      .help = "xaig (AND and XOR, free inverters; what run takes unless told), aig, nand, nor, "   \
              "lut3 to lut6, or a list from and,or,xor,nand,nor,xnor,andn,orn,not,mux,maj")        \
    X(LIBRARY, library, text, .name = "library", .value = "FILE", .commands = FOR_READERS,         \
      .traits = TRAIT_FIXED,                                                                       \
      .help = "use the cells of this Liberty or genlib file, and count their area")                \
    X(COST, cost, text, .name = "cost", .value = "LIST",                                           \
      .commands = FOR_RUN | FOR_VERIFY | FOR_INFO, .traits = TRAIT_FIXED | TRAIT_JOINED,           \
      .help = "weights for the gates, such as and=1,xor=0.01; each is 1 unless listed")            \
    X(MAX_DEPTH, max_depth, count, .name = "max-depth", .value = "N|input", .low = 1,              \
      .high = MAX_TABLE_DEPTH, .word = "input",                                                    \
      .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED,                                     \
      .help = "at most N gates on any path; input means no more than the circuit of SPEC has")     \
    X(MAX_DELAY, max_delay, text, .name = "max-delay", .value = "D",                               \
      .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED,                                     \
      .help = "with --library: at most this delay on any path, in the library's unit of time")     \
    X(MAX_ANDS, max_ands, count, .name = "max-ands", .value = "N", .low = 1,                       \
      .high = MAX_CIRCUIT_GATES, .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED,          \
      .help = "at most N ANDs; every gate but XOR, XNOR and NOT counts as one")                    \
    X(MAX_AND_DEPTH, max_and_depth, count, .name = "max-and-depth", .value = "N", .low = 1,        \
      .high = MAX_CIRCUIT_GATES, .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED,          \
      .help = "at most N of those on any path")                                                    \
    X(MAX_ERROR, max_error, text, .name = "max-error", .value = "BOUND",                           \
      .commands = FOR_READERS, .traits = TRAIT_FIXED | TRAIT_JOINED,                               \
      .help = "allow error: wce=N (worst absolute), mae=X (mean absolute), mse=X (mean squared), " \
              "mre=P (mean relative), wcre=P (worst relative) or rate=P (share of wrong rows; "    \
              "listed rows may then contradict each other). Several must all hold")                \
    X(EXACT_ZERO, exact_zero, flag, .name = "exact-zero", .commands = FOR_RUN | FOR_VERIFY,        \
      .traits = TRAIT_FIXED, .help = "allow no error on the rows whose right value is 0")          \
    X(WEIGHTS, weights, text, .name = "weights", .value = "FILE",                                  \
      .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED,                                     \
      .help = "how often each value of the inputs occurs, for mae, mse, mre and rate")             \
    X(BIT_ORDER, bit_order, choice, .name = "bit-order", .choices = "low|high",                    \
      .commands = FOR_RUN | FOR_VERIFY, .traits = TRAIT_FIXED | TRAIT_DEFAULT,                     \
      .help = "which bit the first output is, when the outputs are read as a number")              \
    X(SIGNED, is_signed, flag, .name = "signed", .commands = FOR_RUN | FOR_VERIFY,                 \
      .traits = TRAIT_FIXED, .help = "read that number in two's complement")                       \
    X(EFFORT, effort, count, .name = "effort", .value = "N", .low = 1, .high = 1000000,            \
      .initial = 60, .commands = FOR_VERIFY, .traits = TRAIT_DEFAULT,                              \
      .help = "the most work that SAT spends on two wide circuits, roughly in seconds")            \
    X(PARETO, pareto, text, .name = "pareto", .value = "DIR", .commands = FOR_RUN,                 \
      .traits = TRAIT_REPEATED,                                                                    \
      .help = "search at several bounds of error, depth or delay, and write the front to DIR")     \
    X(SAMPLE, sample, count, .name = "sample", .value = "N", .low = 1, .high = MAX_LISTED_ROWS,    \
      .commands = FOR_RUN, .traits = TRAIT_FIXED,                                                  \
      .help = "learn from N random rows, and score on the rest")                                   \
    X(TEST, test, text, .name = "test", .value = "FILE", .commands = FOR_RUN,                      \
      .help = "score the result on the rows of FILE, which never steer the search")                \
                                                                                                   \
    X(TIME, time, duration, .name = "time", .heading = "Stopping", .value = "DURATION",            \
      .commands = FOR_RUN,                                                                         \
      .help = "search this long, resumes included: 30, 30s, 5m, 2h or 1:30:00")                    \
    X(EPOCHS, epochs, wide, .name = "epochs", .value = "N", .high = UINT32_MAX,                    \
      .commands = FOR_RUN, .help = "stop after N epochs, resumes included")                        \
    X(TARGET, target, count, .name = "target", .value = "GATES", .high = MAX_CIRCUIT_GATES,        \
      .commands = FOR_RUN,                                                                         \
      .help = "stop at a circuit of this many gates or LUTs or fewer; with --library, this area")  \
    X(WALLTIME, walltime, duration, .name = "walltime", .value = "DURATION", .commands = FOR_RUN,  \
      .help = "save and stop, with status 75, before this process has run so long")                \
                                                                                                   \
    X(METHOD, method, choice, .name = "method", .heading = "Search",                               \
      .choices = "auto|table|netlist|linear", .commands = FOR_RUN,                                 \
      .traits = TRAIT_REPEATED | TRAIT_DEFAULT,                                                    \
      .help = "search on the whole table, in proved steps on any netlist, or on a linear map")     \
    X(FROM, from, text, .name = "from", .value = "FILE",                                           \
      .commands = FOR_RUN, .traits = TRAIT_REPEATED,                                               \
      .help = "start from this circuit, or from a built-in's textbook circuit")                    \
    X(START, start, choice, .name = "start", .choices = "mixed|nothing|expansion|circuit",         \
      .commands = FOR_RUN, .traits = TRAIT_FIXED | TRAIT_DEFAULT,                                  \
      .help = "what the islands start from")                                                       \
    X(SEED, seed, wide, .name = "seed", .value = "N", .high = UINT64_MAX, .initial = 1,            \
      .commands = FOR_RUN, .traits = TRAIT_FIXED | TRAIT_DEFAULT,                                  \
      .help = "selects the random stream")                                                         \
    X(ISLANDS, islands, count, .name = "islands", .value = "N", .low = 1, .high = MAX_ISLANDS,     \
      .commands = FOR_RUN, .traits = TRAIT_FIXED,                                                  \
      .help = "islands over all ranks; unless given, what fills the hardware")                     \
    X(POPULATION, population, count, .name = "population", .value = "N", .low = 1,                 \
      .high = MAX_POPULATION, .commands = FOR_RUN, .traits = TRAIT_FIXED,                          \
      .help = "circuits on each island; unless given, what suits the device")                      \
    X(TOPOLOGY, topology, choice, .name = "topology", .choices = "ring|torus|random|none",         \
      .initial = TOPOLOGY_RING, .commands = FOR_RUN, .traits = TRAIT_FIXED | TRAIT_DEFAULT,        \
      .help = "where an island's migrants go")                                                     \
    X(MIGRATION_INTERVAL, migration_interval, count, .name = "migration-interval", .value = "N",   \
      .low = 1, .high = INT32_MAX, .initial = DEFAULT_MIGRATION_INTERVAL, .commands = FOR_RUN,     \
      .traits = TRAIT_FIXED | TRAIT_DEFAULT, .help = "epochs between migrations")                  \
    X(MIGRANTS, migrants, count, .name = "migrants", .value = "N", .low = 1,                       \
      .high = MAX_POPULATION, .initial = DEFAULT_MIGRANTS, .commands = FOR_RUN,                    \
      .traits = TRAIT_FIXED | TRAIT_DEFAULT, .help = "circuits that an island sends each time")    \
    X(SELECTION_INTERVAL, selection_interval, count, .name = "selection-interval", .value = "N",   \
      .high = INT32_MAX, .initial = DEFAULT_SELECTION_INTERVAL, .commands = FOR_RUN,               \
      .traits = TRAIT_FIXED | TRAIT_DEFAULT,                                                       \
      .help = "epochs between global selections; 0 for none")                                      \
    X(TUNE, tune, tuning, .name = "tune", .value = "NAME=VALUE", .commands = FOR_RUN,              \
      .traits = TRAIT_FIXED | TRAIT_JOINED,                                                        \
      .help = "set a constant of the search; may be given several times. --tune help lists them")  \
                                                                                                   \
    X(DEVICE, device, choice, .name = "device", .heading = "Machine", .choices = "auto|cuda|cpu",  \
      .commands = FOR_RUN, .traits = TRAIT_DEFAULT,                                                \
      .help = "the back end; auto takes a GPU if there is one")                                    \
    X(THREADS, threads, count, .name = "threads", .value = "N", .low = 1, .high = 4096,            \
      .commands = FOR_RUN | FOR_DEVICES,                                                           \
      .help = "threads of the CPU back end; unless given, one for each core")                      \
    X(TRANSPORT, transport, choice, .name = "transport", .choices = "auto|nccl|mpi",               \
      .commands = FOR_RUN, .traits = TRAIT_DEFAULT, .help = "how circuits travel between ranks")   \
    X(CHECKPOINT, checkpoint, text, .name = "checkpoint", .value = "FILE", .commands = FOR_RUN,    \
      .help = "save the run to FILE, and resume from it if it exists")                             \
    X(CHECKPOINT_INTERVAL, checkpoint_interval, duration, .name = "checkpoint-interval",           \
      .value = "DURATION", .initial = 300, .commands = FOR_RUN, .traits = TRAIT_DEFAULT,           \
      .help = "time between checkpoints")                                                          \
    X(BENCH, bench, flag, .name = "bench", .commands = FOR_DEVICES,                                \
      .help = "measure copy bandwidth, the prefix sum and moves/s")                                \
                                                                                                   \
    X(JSON, json, flag, .name = "json", .heading = "General",                                      \
      .commands = FOR_RUN | FOR_VERIFY | FOR_INFO | FOR_DEVICES,                                   \
      .traits = TRAIT_COMMAND_LINE, .help = "print the result as one JSON object")                 \
    X(QUIET, quiet, flag, .name = "quiet", .letter = 'q', .commands = FOR_ALL,                     \
      .traits = TRAIT_COMMAND_LINE,                                                                \
      .help = "print no progress or notes; the result, warnings and errors stay")                  \
    X(CONFIG, config, text, .name = "config", .value = "FILE", .commands = FOR_ALL,                \
      .traits = TRAIT_COMMAND_LINE,                                                                \
      .help = "read options from FILE, as lines of name = value; the command line wins")           \
    X(HELP, help, flag, .name = "help", .letter = 'h', .commands = FOR_ALL,                        \
      .traits = TRAIT_COMMAND_LINE, .help = "show the command's help")
/* clang-format on */
