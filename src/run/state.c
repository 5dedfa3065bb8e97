#include "run/state.h"

#include "core/clock.h"

void run_announce(struct run *run, enum run_event_kind kind)
{
    if (run->leads || kind == RUN_SET_UP)
        run->relay.hear(&(struct run_event){.kind = kind}, run);
}

struct standing run_standing(const struct run *run)
{
    return (struct standing){.record = &run->record,
                             .failed = run->failure.happened,
                             .exhausted = run->view.exhausted || run->is_minimal,
                             .prepared = run->prepared,
                             .made_epoch = run->made_epoch,
                             .longest_write = run->outputs.longest_write};
}

const struct deadline *run_arm_deadline(struct run *run)
{
    const struct standing standing = run_standing(run);
    stopper_arm(&run->stopper, run->ranks, &standing);
    return &run->stopper.deadline;
}

void run_read_clock(struct run *run)
{
    run->record.seconds = clock_seconds() - run->search_start;
}

void run_look(struct run *run)
{
    run->view = run->method->view(run->search);
    run->facts.search = &run->view;
}
