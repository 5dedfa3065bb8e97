#include "run/finding.h"

#include "core/memory.h"
#include "run/settings.h"

#include <stdlib.h>

struct finding *finding_new(json_object *json)
{
    return duplicate(&(struct finding){.json = json}, 1, sizeof(struct finding));
}

void finding_take_circuit(struct finding *finding, struct checkpoint *record, struct goal *goal,
                          const struct options *options)
{
    finding->has_circuit = true;
    finding->goal = *goal;
    *goal = (struct goal){0};
    finding->record = (struct checkpoint){.spec = duplicate_text(options->operands[0]),
                                          .is_wide = record->is_wide,
                                          .is_linear = record->is_linear,
                                          .frame = g_steal_pointer(&record->frame),
                                          .levels = record->levels,
                                          .champions = g_steal_pointer(&record->champions),
                                          .technology = finding->goal.gates.technology};
    record->levels = 0;
    finding->options = options_copy(options);
    finding->options.spec = NULL;
    finding->options.operands[0] = finding->record.spec;
}

void finding_free(struct finding *finding)
{
    if (!finding)
        return;
    json_object_put(finding->json);
    checkpoint_free(&finding->record);
    goal_free(&finding->goal);
    options_free(&finding->options);
    free(finding);
}
