#include "netlist/parts.h"
#include "netlist/rota.h"
#include "tests/core/specimens.h"

enum {
    GATES = 1000000, /* enough for parts of every size */
    ROUNDS = 20000,
    ROUND_WORK = 5000000,
    WORK_A_GAIN = 1000,
    ALL_TURNS = (1 << NUM_TURNS) - 1
};

struct shares {
    uint64_t work[NUM_TURNS];
};

static struct tuning even_tuning(uint32_t tools)
{
    struct tuning tuning = default_tuning;
    tuning.tools = tools;
    tuning.least_tool_share = tuning.least_window_share = 50;
    return tuning;
}

/* Only `gaining` gains, or none if it is NUM_TURNS. Gives the work of the second half. */
static struct shares play(struct rota *rota, const struct tuning *tuning, enum turn gaining)
{
    struct shares shares = {0};
    for (unsigned round = 0; round < ROUNDS; round++) {
        const enum turn turn = rota_next(rota, tuning, GATES);
        const uint64_t work = turn < TURN_PARTS
                                  ? ROUND_WORK
                                  : plan_parts(tuning, turn - TURN_PARTS, GATES, rota->work).work;
        rota_record(rota, turn, turn == gaining ? work / WORK_A_GAIN : 0, work);
        shares.work[turn] += round < ROUNDS / 2 ? 0 : work;
    }
    return shares;
}

/* The rota goes on from one to the next, so it must also forget what gained before. */
static void what_gains_gets_most_and_the_others_some(void **state)
{
    (void)state;
    const struct tuning tuning = even_tuning(ALL_TURNS);
    struct rota rota = {0};
    for (enum turn gaining = 0; gaining < NUM_TURNS; gaining++) {
        const struct shares shares = play(&rota, &tuning, gaining);
        for (enum turn turn = 0; turn < NUM_TURNS; turn++)
            if (turn != gaining)
                assert_in_range(shares.work[turn], 1, shares.work[gaining] / 2);
    }
}

static void all_get_work_while_none_gains(void **state)
{
    (void)state;
    const struct tuning tuning = even_tuning(ALL_TURNS);
    struct rota rota = {0};
    const struct shares shares = play(&rota, &tuning, NUM_TURNS);
    for (enum turn turn = 0; turn < NUM_TURNS; turn++)
        assert_true(shares.work[turn] > 0);
}

static void a_tool_that_is_turned_off_gets_none(void **state)
{
    (void)state;
    for (enum turn off = 0; off < NUM_TURNS; off++) {
        const struct tuning tuning = even_tuning(ALL_TURNS & ~(1u << off));
        struct rota rota = {0};
        const struct shares shares = play(&rota, &tuning, off);
        for (enum turn turn = 0; turn < NUM_TURNS; turn++)
            assert_int_equal(shares.work[turn] > 0, turn != off);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(what_gains_gets_most_and_the_others_some),
                                       cmocka_unit_test(all_get_work_while_none_gains),
                                       cmocka_unit_test(a_tool_that_is_turned_off_gets_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
