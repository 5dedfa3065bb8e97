#include "cli/command.h"

const struct command command_table[NUM_COMMANDS] = {
    [COMMAND_RUN] =
        {"run",
         {"SPEC"},
         "evolve a small circuit for a truth table or a netlist",
         "Searches for the smallest circuit that computes SPEC: a table file, a circuit file or a "
         "built-in such as adder:8. Each circuit is verified on every row before it is written; a "
         "netlist too wide for that is changed in steps that are each proved. "
         "The output files are replaced whenever the best one improves. Ctrl-C ends the run "
         "and keeps the best so far. The same command runs alone, under mpirun and under srun.",
         {{"Evolve the optimal 8-bit adder", "adder:8 --target 37 -o adder.v"},
          {"A file of bit rows whose last 9 columns are outputs",
           "rows.txt --outputs 9 --time 30s -o best.blif"},
          {"NAND gates only", "adder:2 --gates nand --time 5s -o adder.bench"},
          {"Three-input instructions for CUDA", "sbox.pla --gates lut3 --time 30s -o sbox.cu"},
          {"The least area in a cell library", "design.v --library cells.lib -o mapped.v"},
          {"A whole design, flip-flops and all, and no deeper than it was",
           "design.blif --max-depth input --keep-names -o small.blif"},
          {"Trade error for size, from the textbook circuit",
           "multiplier:8 --from multiplier:8 --max-error wce=79 -o approx.v"},
          {"A long run that the same command resumes",
           "spec.pla --time 12h --checkpoint run.h5 -o best.aig"}},
         command_run},
    [COMMAND_BATCH] =
        {"batch",
         {"SPEC..."},
         "evolve circuits for many tables together",
         "Solves each SPEC, or each table and circuit in a folder, with the same options. Small "
         "tables share the device, and ranks divide the list. -o names a folder, which gets a "
         "circuit for each, and results.jsonl with a line for each. A bad file does not hold up "
         "the others, and the same command again leaves out what is done. Limits count for each "
         "table, but for --walltime; with none, each gets 128 epochs on 2 islands.",
         {{"Every table in a folder", "tables -o circuits"},
          {"A longer search for each, as Verilog",
           "a.pla b.pla c.pla --epochs 2000 --output-format verilog -o circuits"}},
         command_batch},
    [COMMAND_VERIFY] =
        {"verify",
         {"CIRCUIT", "SPEC"},
         "check a circuit against a table or another circuit",
         "Simulates CIRCUIT on every specified row of SPEC, with ports matched as --match-ports "
         "says. For a wrong circuit it shows a failing row, the score of each output and the error "
         "metrics, and exits with status 1. The gate set and the depth are checked if they are "
         "given. If SPEC is a circuit too wide for a table, or has flip-flops, SAT compares the "
         "two: it proves them equal, shows an input on which they differ, or exits with status 3 "
         "if it cannot decide.",
         {{"Check a circuit exactly", "adder.blif adder:8"},
          {"Compare two netlists, and try hard", "small.blif design.blif --effort 600"},
          {"Check a bound on the error", "approx.v multiplier:8 --max-error wce=79"},
          {"Check the gate set and the depth too",
           "adder.bench adder:2 --gates nand --max-depth 8"}},
         command_verify},
    [COMMAND_CONVERT] =
        {"convert",
         {"IN", "OUT"},
         "turn a table or a circuit into another format",
         "Reads a table, a circuit, a built-in or a checkpoint, and writes it in the format of "
         "OUT. A circuit becomes a table by simulation. A built-in gives its textbook circuit, and "
         "a checkpoint its best one. --gates aig or xaig rewrites a circuit in those gates. Either "
         "name may be -, for the standard input or output.",
         {{"A spreadsheet as an Espresso PLA", "table.csv table.pla --outputs 2"},
          {"The textbook multiplier in AND gates and inverters",
           "multiplier:4 textbook.blif --gates aig"},
          {"The best circuit of a run", "run.h5 best.v"},
          {"Print a circuit as equations", "best.blif - --output-format eqn"}},
         command_convert},
    [COMMAND_INFO] =
        {"info",
         {"FILE"},
         "describe a table, a circuit or a checkpoint",
         "Prints the ports, then a table's rows and free values, a circuit's gates by type and "
         "its depth, or a checkpoint's progress and settings. --gates, --cost and --library say "
         "how "
         "gates are counted.",
         {{"See how a file is read", "table.csv"},
          {"Count inverters too", "best.blif --gates and,or,not"},
          {"The area and delay of a mapped netlist", "mapped.v --library cells.lib"},
          {"Look at a run, even while it goes on", "run.h5 --json"}},
         command_info},
    [COMMAND_DEVICES] = {"devices",
                         {0},
                         "list the GPUs and the CPU back end",
                         "Describes each processor that a search can run on. If there is no usable "
                         "GPU, it names the cause.",
                         {{"See what is there", ""}, {"Measure it", "--bench"}},
                         command_devices},
    [COMMAND_REPORT] =
        {"report",
         {"CHECKPOINT"},
         "make an HTML page from a checkpoint",
         "Writes one self-contained page: the best size over time, the islands side by side, the "
         "migrations that led to the winner, the Pareto front if there is one, a drawing of the "
         "circuit, and the command that repeats the run. A name that ends in .svg gets the drawing "
         "alone. Without -o the page goes to the standard output.",
         {{"The page", "run.h5 -o run.html"}, {"The circuit as a figure", "run.h5 -o circuit.svg"}},
         command_report},
};
