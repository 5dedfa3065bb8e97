#include "run/resuming.h"

#include "io/checkpoint/read.h"
#include "io/checkpoint/write.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* `trouble` is what is wrong with the newest file. */
static bool fall_back(struct checkpoint *record, const char *previous, const struct error *trouble,
                      struct warner warner, struct error *err)
{
    if (!exists(previous))
        return refuse(err, "%s; it is left as it is, so move it away to start afresh",
                      trouble->message);
    if (checkpoint_read(record, previous, err) != CHECKPOINT_SOUND)
        return fail_context(err, "%s, and the previous one is no use either", trouble->message);
    warner_say(warner, "%s; resuming from the previous one, '%s'", trouble->message, previous);
    return true;
}

bool resume_load(struct checkpoint *record, const struct checkpoint_paths *paths, const char **file,
                 struct warner warner, struct error *err)
{
    *file = NULL;
    if (!exists(paths->latest) && !exists(paths->previous))
        return true;
    struct error trouble;
    enum checkpoint_verdict verdict = CHECKPOINT_DAMAGED;
    if (exists(paths->latest))
        verdict = checkpoint_read(record, paths->latest, &trouble);
    else /* a process may have been killed between its two renames */
        refuse(&trouble, "the checkpoint '%s' is missing", paths->latest);
    *file = verdict == CHECKPOINT_DAMAGED ? paths->previous : paths->latest;
    if (verdict == CHECKPOINT_DAMAGED)
        return fall_back(record, paths->previous, &trouble, warner, err);
    if (verdict == CHECKPOINT_FOREIGN)
        *err = trouble;
    return verdict == CHECKPOINT_SOUND;
}

static bool same_count(size_t there, size_t here, const char *what, struct error *err)
{
    return there == here || refuse(err, "%zu %s there and %zu here", there, what, here);
}

static bool same_ports(const struct ports *saved, const struct ports *ports, struct error *err)
{
    return same_count(saved->num_inputs, ports->num_inputs, "inputs", err) &&
           same_count(saved->num_outputs, ports->num_outputs, "outputs", err);
}

static size_t row_at(size_t word, uint64_t differences)
{
    return (64 * word) + (size_t)__builtin_ctzll(differences);
}

static bool same_inputs(const struct table *saved, const struct table *table, struct error *err)
{
    if (!saved->inputs || !table->inputs)
        return true;
    for (size_t i = 0; i < table->ports.num_inputs * table->num_words; i++)
        if (saved->inputs[i] != table->inputs[i])
            return refuse(err, "row %zu has other inputs",
                          row_at(i % table->num_words, saved->inputs[i] ^ table->inputs[i]));
    return true;
}

static bool same_values(const struct table *saved, const struct table *table, struct error *err)
{
    static const char *const words[] = {[VALUE_0] = "0", [VALUE_1] = "1", [VALUE_FREE] = "free"};
    for (size_t i = 0; i < table->ports.num_outputs * table->num_words; i++) {
        const uint64_t differences =
            (saved->values[i] ^ table->values[i]) | (saved->specified[i] ^ table->specified[i]);
        if (!differences)
            continue;
        const size_t row = row_at(i % table->num_words, differences);
        const unsigned output = (unsigned)(i / table->num_words);
        return refuse(err, "output %u of row %zu is %s there and %s here", output, row,
                      words[table_get(saved, row, output)], words[table_get(table, row, output)]);
    }
    return true;
}

bool resume_match_table(const struct checkpoint *record, const char *file,
                        const struct table *table, struct error *err)
{
    const struct table *saved = &record->table;
    return (same_ports(&saved->ports, &table->ports, err) &&
            same_count(saved->inputs ? saved->num_rows : 0, table->inputs ? table->num_rows : 0,
                       "listed rows", err) &&
            same_count(saved->num_rows, table->num_rows, "rows", err) &&
            same_inputs(saved, table, err) && same_values(saved, table, err)) ||
           fail_context(err, "cannot resume '%s': it is a run on another table (%s)", file,
                        record->spec);
}

bool resume_match_weights(const struct checkpoint *record, const char *file,
                          const struct table *table, struct error *err)
{
    const uint32_t *saved = record->table.weights;
    return (saved && memcmp(saved, table->weights, table->num_rows * sizeof *saved) == 0) ||
           refuse(err,
                  "cannot resume '%s': it is a run with other weights; leave out --weights to go "
                  "on with those",
                  file);
}

bool resume_match_netlist(const struct checkpoint *record, const char *file,
                          const struct circuit *netlist, struct error *err)
{
    const struct circuit *saved = &record->netlist;
    return (same_ports(&saved->ports, &netlist->ports, err) &&
            same_count(saved->num_gates, netlist->num_gates, "gates", err) &&
            (circuit_same_gates(saved, netlist) || refuse(err, "the gates differ"))) ||
           fail_context(err, "cannot resume '%s': it is a run on another netlist (%s)", file,
                        record->spec);
}

bool resume_match_technology(const struct checkpoint *record, const char *file,
                             const struct technology *technology, struct error *err)
{
    if (record->is_mapped != (technology != NULL))
        return refuse(err, "cannot resume '%s': its circuits do not fit its settings", file);
    return !record->library || technology_equal(record->library, technology) ||
           refuse(err,
                  "cannot resume '%s': it is a run with another library (%s as it was then); leave "
                  "out --library to go on with that one",
                  file, checkpoint_setting(record, "library"));
}

static bool set_aside(const char *path, struct warner warner, struct error *err)
{
    g_autofree char *name = g_strconcat(path, ".damaged", NULL);
    for (unsigned number = 2; exists(name); number++) {
        g_free(name);
        name = g_strdup_printf("%s.damaged-%u", path, number);
    }
    if (rename(path, name) != 0)
        return fail(err, "cannot move '%s' to '%s': %s", path, name, g_strerror(errno));
    warner_say(warner, "'%s' is not a sound checkpoint; it is kept as '%s'", path, name);
    return true;
}

bool resume_clear_way(const struct checkpoint_paths *paths, const char *file, struct warner warner,
                      struct error *err)
{
    if (!paths->latest)
        return true;
    g_auto(GStrv) leftovers = checkpoint_leftovers(paths->latest);
    for (char **leftover = leftovers; *leftover; leftover++)
        remove(*leftover);
    if (file == paths->previous)
        return !exists(paths->latest) || set_aside(paths->latest, warner, err);
    return !exists(paths->previous) || checkpoint_recognize(paths->previous) ||
           set_aside(paths->previous, warner, err);
}
