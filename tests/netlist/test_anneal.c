/* Given an argument, these run on the GPU. */
#include "kernels/backend.h"
#include "kernels/windows.h"
#include "netlist/timing.h"
#include "netlists.h"
#include "search/pricing.h"
#include "tests/search/trial.h"

#include <stdlib.h>

enum { WINDOWS = 2 * (MAX_WINDOW_INPUTS - 1) }; /* a small and a larger one for each width */

static struct device device;

struct launch {
    struct window_rules rules;
    struct circuit windows[WINDOWS], results[WINDOWS];
    struct window_order orders[WINDOWS];
    struct window_effort effort;
};

static void prepare(struct launch *launch, bool with_xor, bool timed)
{
    uint64_t seed = 1;
    struct pricing pricing;
    const struct gate_set gates = gate_set_of(with_xor ? "xaig" : "aig", NULL);
    pricing_init(&pricing, &gates);
    *launch = (struct launch){.rules = {.library = pricing.library,
                                        .use_xor = with_xor,
                                        .timed = timed,
                                        .penalty_cost = 2 * pricing.gate_cost,
                                        .last_temperature = pricing.gate_cost / 10,
                                        .mix = tuning_mix(&default_tuning, timed, 20)}};
    for (unsigned i = 0; i < WINDOWS; i++) {
        struct circuit *window = launch->windows + i;
        do {
            circuit_free(window);
            *window = random_netlist(&seed, 2 + i / 2, i % 2 ? 100 : 20, with_xor);
        } while (!window->num_gates);
        launch->orders[i] = (struct window_order){
            .circuit = window,
            .times = timed ? all_due_at(window, circuit_depth(window, false)) : NULL,
            .walkers = 1 + i % 3,
            .work = 40000,
            .temperature = pricing.gate_cost / 3,
            .stream = random_stream(&seed),
            .result = launch->results + i};
    }
}

static void launch_free(struct launch *launch)
{
    for (unsigned i = 0; i < WINDOWS; i++) {
        circuit_free(launch->windows + i);
        circuit_free(launch->results + i);
        free((void *)launch->orders[i].times);
    }
}

static void anneal_on(const struct device *chosen, struct launch *launch, unsigned at_once,
                      const struct deadline *deadline)
{
    struct error err;
    struct backend *backend = backend_create(chosen, &err);
    assert_non_null(backend);
    for (unsigned first = 0; first < WINDOWS; first += at_once)
        assert_int_equal(backend_anneal(backend, &launch->rules, launch->orders + first, at_once,
                                        deadline, &launch->effort, &err),
                         deadline ? OUTCOME_STOPPED : OUTCOME_DONE);
    backend_destroy(backend);
}

static void results_are_right_no_larger_and_on_time(void **state)
{
    (void)state;
    for (unsigned trial = 0; trial < 4; trial++) {
        struct launch launch;
        prepare(&launch, trial & 1, trial & 2);
        anneal_on(&device, &launch, WINDOWS, NULL);
        unsigned smaller = 0;
        for (unsigned i = 0; i < WINDOWS; i++) {
            const struct circuit *window = launch.windows + i, *result = launch.results + i;
            if (!result->outputs)
                continue;
            assert_same_function(result, window);
            assert_true(result->num_gates <= window->num_gates);
            assert_true(launch.rules.use_xor || !netlist_price(result, 0, 1));
            if (launch.rules.timed)
                assert_true(circuit_depth(result, false) <= circuit_depth(window, false));
            smaller += result->num_gates < window->num_gates;
        }
        assert_true(smaller > WINDOWS / 2);
        launch_free(&launch);
    }
}

static void one_launch_equals_each_window_alone_on_the_cpu(void **state)
{
    (void)state;
    const struct device cpu = device_cpu(1);
    for (unsigned trial = 0; trial < 4; trial++) {
        struct launch together, alone;
        prepare(&together, trial & 1, trial & 2);
        prepare(&alone, trial & 1, trial & 2);
        anneal_on(&device, &together, WINDOWS, NULL);
        anneal_on(&cpu, &alone, 1, NULL);
        assert_true(alone.effort.moves > 0);
        assert_int_equal(together.effort.moves, alone.effort.moves);
        for (unsigned i = 0; i < WINDOWS; i++) {
            assert_int_equal(!together.results[i].outputs, !alone.results[i].outputs);
            if (alone.results[i].outputs)
                assert_true(circuit_same_gates(together.results + i, alone.results + i));
        }
        launch_free(&together);
        launch_free(&alone);
    }
}

static void a_passed_deadline_gives_no_results(void **state)
{
    (void)state;
    const struct deadline passed = {0};
    struct launch launch;
    prepare(&launch, true, false);
    anneal_on(&device, &launch, WINDOWS, &passed);
    for (unsigned i = 0; i < WINDOWS; i++)
        assert_null(launch.results[i].outputs);
    launch_free(&launch);
}

int main(int argc, char **argv)
{
    if (!open_test_device(argc, argv, &device))
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_right_no_larger_and_on_time),
        cmocka_unit_test(one_launch_equals_each_window_alone_on_the_cpu),
        cmocka_unit_test(a_passed_deadline_gives_no_results)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
