/* A short, seeded stand-in for libFuzzer that any compiler can run: every reader gets the sample
 * files of its format, cut off and with bytes changed. */
#include "tests/core/specimens.h"
#include "tests/fuzz/harness.h"

#include <glib.h>
#include <string.h>

enum { MUTANTS_EACH = 300 };

static void mutate(GString *bytes, uint64_t *seed)
{
    static const char common[] = "01-x29 \n\t,;|.#\"[](){}=\\";
    const size_t at = random_below(seed, bytes->len), other = random_below(seed, bytes->len);
    switch (random_below(seed, 5)) {
    case 0:
        g_string_truncate(bytes, at + 1);
        break;
    case 1:
        g_string_erase(bytes, at, bytes->len > 1);
        break;
    case 2:
        g_string_insert_len(bytes, at, bytes->str + other, MIN(bytes->len - other, 12));
        break;
    case 3:
        bytes->str[at] = (char)random_below(seed, 256);
        break;
    default:
        bytes->str[at] = common[random_below(seed, sizeof common - 1)];
    }
}

/* Returns how many of the folder's files the reader accepts. */
static unsigned mutate_samples(const char *format, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    unsigned accepted = 0;
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *sample = NULL;
        gsize size;
        assert_true(g_file_get_contents(path, &sample, &size, NULL));
        if (g_str_has_suffix(name, ".expect") || !fuzz_named(format, sample, size))
            continue;
        accepted++;
        uint64_t seed = g_str_hash(name);
        for (unsigned mutant = 0; mutant < MUTANTS_EACH; mutant++) {
            g_autoptr(GString) bytes = g_string_new_len(sample, (gssize)size);
            for (unsigned change = 0; change <= mutant % 3; change++)
                mutate(bytes, &seed);
            fuzz_named(format, bytes->str, bytes->len);
        }
    }
    return accepted;
}

static void readers_survive_mutants(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = g_strsplit(FUZZED_FORMATS, " ", -1);
    for (char **name = names; *name; name++)
        assert_true(mutate_samples(*name, TESTS_FOLDER "/cases") +
                    mutate_samples(*name, TESTS_FOLDER "/tables/samples") +
                    mutate_samples(*name, TESTS_FOLDER "/circuits/libraries"));
}

static void library_readers_survive_mutants(G_GNUC_UNUSED void **state)
{
    assert_true(mutate_samples("liberty", TESTS_FOLDER "/circuits/libraries"));
    assert_true(mutate_samples("genlib", TESTS_FOLDER "/circuits/libraries"));
}

static void weights_reader_survives_mutants(G_GNUC_UNUSED void **state)
{
    assert_true(mutate_samples("weights", TESTS_FOLDER "/goals/samples"));
}

static void every_reader_has_a_target(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = g_strsplit(FUZZED_FORMATS, " ", -1);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++) {
        bool covered = !format->read;
        for (char **name = names; *name; name++)
            covered |= format_named(*name)->read == format->read;
        if (!covered)
            assert_string_equal(format->name, "a format with a fuzz target");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(readers_survive_mutants),
                                       cmocka_unit_test(library_readers_survive_mutants),
                                       cmocka_unit_test(weights_reader_survives_mutants),
                                       cmocka_unit_test(every_reader_has_a_target)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
