/* The table that the search sees, the rows that it must not see, and the user's circuit. */
#include "cli/messages.h"
#include "core/memory.h"
#include "io/replacement.h"
#include "run/run.h"
#include "run/settings.h"
#include "run/source.h"

#include <Random123/philox.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

static bool fits_ports(const struct ports *ports, const char *path, const struct ports *wanted,
                       struct error *err)
{
    if (ports->num_inputs != wanted->num_inputs || ports->num_outputs != wanted->num_outputs)
        return refuse(err, "'%s' has %u inputs and %u outputs, but the table has %u and %u", path,
                      ports->num_inputs, ports->num_outputs, wanted->num_inputs,
                      wanted->num_outputs);
    warn_of_moved_port(ports, wanted);
    return true;
}

static bool take_table(struct table *table, struct design *design, const char *source,
                       struct error *err)
{
    if (!source_need_table(design, source, err))
        return false;
    *table = design->table;
    design->table = (struct table){0};
    return true;
}

/* Below `limit`, and a function of the seed and the row alone. */
static size_t draw(uint64_t seed, size_t row, size_t limit)
{
    enum { SAMPLE_STREAM = 0x726f7773 };
    const philox4x32_ctr_t counter = {{(uint32_t)row, SAMPLE_STREAM, SAMPLE_STREAM, SAMPLE_STREAM}};
    const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    const philox4x32_ctr_t random = philox4x32(counter, key);
    return (size_t)(((uint64_t)random.v[0] << 32 | random.v[1]) % limit);
}

/* Takes each specified row with the chance that leaves every choice of `count` equally likely. */
static uint32_t *choose_rows(const struct table *table, size_t count, uint64_t seed)
{
    uint32_t *rows = allocate(count, sizeof *rows);
    size_t unseen = table_specified_rows(table);
    size_t chosen = 0;
    for (size_t word = 0; word < table->num_words; word++)
        for (uint64_t bits = table_specified_word(table, word); bits; bits &= bits - 1) {
            const size_t row = (64 * word) + (size_t)__builtin_ctzll(bits);
            if (draw(seed, row, unseen--) < count - chosen)
                rows[chosen++] = (uint32_t)row;
        }
    return rows;
}

/* Leaves the sample in `table`, and the other rows in run->held_out. */
static bool hold_out_rows(struct run *run, struct table *table, struct error *err)
{
    const size_t count = run->options.sample;
    const size_t specified = table_specified_rows(table);
    if (count > specified)
        return refuse(err, "--sample %zu: the table has only %zu specified rows", count, specified);
    run->held_out = *table;
    *table = (struct table){0};
    g_autofree uint32_t *rows = choose_rows(&run->held_out, count, run->options.seed);
    if (!table_select_rows(table, &run->held_out, rows, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        for (unsigned output = 0; output < table->ports.num_outputs; output++)
            table_set(&run->held_out, rows[i], output, VALUE_FREE);
    return true;
}

static bool read_table(struct run *run, struct error *err)
{
    const struct options *options = &run->options;
    struct design design = {0};
    struct table table = {0};
    const bool ok = source_read(&design, options->operands[0], options, &run->settings.goal, err) &&
                    take_table(&table, &design, options->operands[0], err) &&
                    (!options->sample || hold_out_rows(run, &table, err)) &&
                    goal_fits_table(&run->settings.goal, &table, err) &&
                    (!run->files.resumed || run_match_table(run, &table, err));
    design_free(&design);
    table_free(&run->record.table);
    run->record.table = table;
    return ok;
}

/* Rows are kept as listed, because a test set may repeat and contradict itself. */
static bool read_test(struct run *run, struct error *err)
{
    const struct options *options = &run->options;
    struct read_options reading = reading_from_options(options);
    reading.keep_rows = true;
    reading.by_extension =
        strcmp(path_extension(options->test), path_extension(options->operands[0])) != 0;
    if (reading.by_extension)
        reading.format = NULL;
    struct design design = {0};
    const bool ok = design_read(&design, options->test, &reading, err) &&
                    take_table(&run->test, &design, options->test, err) &&
                    fits_ports(&run->test.ports, options->test, &run->record.table.ports, err);
    design_free(&design);
    return ok || fail_context(err, "--test");
}

static bool read_from(struct run *run, struct error *err)
{
    const char *path = run->options.from;
    struct design design = {0};
    const bool ok = source_read_circuit(&design, path, err) &&
                    fits_ports(&design.circuit.ports, path, &run->record.table.ports, err);
    if (ok) {
        run->record.from = circuit_copy(&design.circuit);
        run->record.has_from = true;
    }
    design_free(&design);
    return ok || fail_context(err, "--from");
}

bool run_read_input(struct run *run, struct error *err)
{
    const struct options *options = &run->options;
    if (options->pareto && !options->max_error && !options->max_depth)
        return refuse(err, "--pareto needs the loosest bound of the front: give --max-error, such "
                           "as wce=32, or --max-depth");
    if (options->from && (options->start == START_NOTHING || options->start == START_EXPANSION))
        print_warning("--from has no effect with this --start; use --start mixed or circuit");
    /* A resumed run keeps the circuit that it began with, whose file -o may since have replaced. */
    return read_table(run, err) && (!options->test || read_test(run, err)) &&
           (!options->from || run->files.resumed || read_from(run, err));
}
