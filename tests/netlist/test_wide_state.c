#include "core/memory.h"
#include "wide_trial.h"

#include <stdlib.h>
#include <string.h>

/* A search that has run and its words, and two that have not begun. */
struct saved {
    struct circuit netlist;
    struct wide_trial source, target, untouched;
    uint32_t *words;
    size_t count;
};

static struct saved save_after(unsigned epochs, const char *gates, bool bounds_depth)
{
    uint64_t seed = 1;
    struct saved saved = {.netlist = random_netlist(&seed, 10, 80, false)};
    struct search_settings settings = brief_settings(gates);
    settings.goal.bounds.max_depth = bounds_depth ? circuit_depth(&saved.netlist, false) : 0;
    saved.source = wide_trial_open(&saved.netlist, &settings);
    saved.target = wide_trial_open(&saved.netlist, &settings);
    saved.untouched = wide_trial_open(&saved.netlist, &settings);
    wide_trial_advance(&saved.source, epochs);
    saved.words = wide_save(saved.source.search, &saved.count);
    return saved;
}

static void saved_free(struct saved *saved)
{
    free(saved->words);
    wide_trial_close(&saved->source);
    wide_trial_close(&saved->target);
    wide_trial_close(&saved->untouched);
    circuit_free(&saved->netlist);
}

static void a_restored_search_goes_on_as_the_saved_one(void **state)
{
    (void)state;
    const char *const gate_sets[] = {"aig", "xaig", "nand"};
    for (unsigned trial = 0; trial < 6; trial++) {
        struct error err;
        struct saved saved = save_after(trial, gate_sets[trial / 2], trial & 1);
        assert_true(wide_restore(saved.target.search, saved.words, saved.count, &err));
        assert_same_search(&saved.target, &saved.source);
        wide_trial_advance(&saved.source, 2 * NUM_TURNS);
        wide_trial_advance(&saved.target, 2 * NUM_TURNS);
        assert_same_search(&saved.target, &saved.source);
        assert_same_function(&saved.target.search->netlist, &saved.netlist);
        saved_free(&saved);
    }
}

/* The words are in a block of just their size, so that a sanitizer sees a read past them. */
static void any_other_length_is_refused(void **state)
{
    (void)state;
    struct saved saved = save_after(3, "aig", false);
    for (size_t count = 0; count <= saved.count + 2; count++) {
        if (count == saved.count)
            continue;
        struct error err;
        uint32_t *words = allocate(count, sizeof *words);
        memcpy(words, saved.words, lesser(count, saved.count) * sizeof *words);
        assert_false(wide_restore(saved.target.search, words, count, &err));
        assert_int_equal(err.kind, ERROR_INPUT);
        assert_same_search(&saved.target, &saved.untouched);
        free(words);
    }
    saved_free(&saved);
}

static void a_later_version_is_refused(void **state)
{
    (void)state;
    struct error err;
    struct saved saved = save_after(1, "aig", false);
    saved.words[0]++;
    assert_false(wide_restore(saved.target.search, saved.words, saved.count, &err));
    assert_message_has(&err, "version");
    assert_same_search(&saved.target, &saved.untouched);
    saved_free(&saved);
}

/* Any value will do for a counter, but this one for no word of a circuit. */
static void a_word_out_of_range_is_refused_or_harmless(void **state)
{
    (void)state;
    struct error err;
    struct saved saved = save_after(3, "aig", true);
    size_t first_count, refused = 0;
    uint32_t *first_words = wide_save(saved.untouched.search, &first_count);
    for (size_t at = 0; at < saved.count; at++) {
        const uint32_t sound = saved.words[at];
        saved.words[at] = UINT32_MAX;
        if (wide_restore(saved.target.search, saved.words, saved.count, &err)) {
            wide_trial_advance(&saved.target, 1);
            assert_same_function(&wide_champion(saved.target.search)->circuit, &saved.netlist);
            assert_true(wide_restore(saved.target.search, first_words, first_count, &err));
        } else {
            refused++;
        }
        assert_same_search(&saved.target, &saved.untouched);
        saved.words[at] = sound;
    }
    assert_true(refused > 2 * (size_t)saved.source.search->netlist.num_gates);
    free(first_words);
    saved_free(&saved);
}

static void a_netlist_that_the_tools_cannot_take_is_refused(void **state)
{
    (void)state;
    const enum gate_type types[] = {GATE_AND, GATE_XOR, GATE_OR};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct error err;
        struct saved saved = save_after(1, "aig", false);
        struct circuit *netlist = &saved.source.search->netlist;
        const uint32_t added =
            circuit_add(netlist, types[i], netlist->outputs[0], input_literal(0));
        if (types[i] != GATE_AND) /* which is left dead */
            netlist->outputs[0] = added;
        free(saved.words);
        saved.words = wide_save(saved.source.search, &saved.count);
        assert_false(wide_restore(saved.target.search, saved.words, saved.count, &err));
        assert_message_has(&err, "damaged");
        assert_same_search(&saved.target, &saved.untouched);
        saved_free(&saved);
    }
}

static void a_stopped_epoch_changes_nothing(void **state)
{
    (void)state;
    const struct deadline passed = {0};
    struct saved saved = save_after(0, "xaig", false);
    for (unsigned epoch = 0; epoch < 2 * NUM_TURNS; epoch++) {
        struct error err;
        const enum outcome outcome = wide_epoch(saved.target.search, &passed, &err);
        assert_int_equal(outcome, OUTCOME_STOPPED);
        assert_same_search(&saved.target, &saved.source);
        wide_trial_advance(&saved.source, 1);
        wide_trial_advance(&saved.target, 1);
    }
    saved_free(&saved);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_search_goes_on_as_the_saved_one),
        cmocka_unit_test(any_other_length_is_refused),
        cmocka_unit_test(a_later_version_is_refused),
        cmocka_unit_test(a_word_out_of_range_is_refused_or_harmless),
        cmocka_unit_test(a_netlist_that_the_tools_cannot_take_is_refused),
        cmocka_unit_test(a_stopped_epoch_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
