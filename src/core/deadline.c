#include "core/deadline.h"

#include "core/clock.h"

static int64_t in_nanoseconds(double moment)
{
    return moment < 9e9 ? (int64_t)(moment * 1e9) : INT64_MAX;
}

void deadline_hasten(struct deadline *deadline, double moment)
{
    const int64_t wanted = in_nanoseconds(moment);
    int64_t present = __atomic_load_n(&deadline->nanoseconds, __ATOMIC_RELAXED);
    while (wanted < present &&
           !__atomic_compare_exchange_n(&deadline->nanoseconds, &present, wanted, true,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}

void deadline_lift(struct deadline *deadline)
{
    __atomic_store_n(&deadline->nanoseconds, INT64_MAX, __ATOMIC_RELAXED);
}

double deadline_moment(const struct deadline *deadline)
{
    return 1e-9 * (double)__atomic_load_n(&deadline->nanoseconds, __ATOMIC_RELAXED);
}

bool deadline_passed(const struct deadline *deadline)
{
    for (; deadline; deadline = deadline->outer) {
        const int64_t moment = __atomic_load_n(&deadline->nanoseconds, __ATOMIC_RELAXED);
        if (moment != INT64_MAX && in_nanoseconds(clock_seconds()) >= moment)
            return true;
    }
    return false;
}
