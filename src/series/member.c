#include "series/member.h"

#include "core/memory.h"
#include "run/facts.h"
#include "run/settings.h"
#include "run/source.h"
#include "series/journal.h"

#include <stdlib.h>
#include <string.h>

struct member *member_new(const struct spec *specs, size_t index)
{
    const struct member member = {.index = index,
                                  .spec = specs + index,
                                  .state = RUN_GOING,
                                  .warnings = g_ptr_array_new_with_free_func(g_free)};
    return duplicate(&member, 1, sizeof member);
}

/* The plan has given those. */
static bool is_about_library(const char *warning, const char *library)
{
    return library && g_str_has_prefix(warning, library) && warning[strlen(library)] == ':';
}

static bool keep_warning(const struct run_event *event, void *context)
{
    const struct member *member = context;
    if (event->kind == RUN_WARNING &&
        !is_about_library(event->text, run_facts(member->run)->options->library))
        g_ptr_array_add(member->warnings, g_strdup(event->text));
    return true;
}

static bool begin(struct member *member, const struct stage *stage)
{
    struct error *err = &member->error;
    member->path = plan_path(stage->plan, member->spec->name);
    if (member->path)
        member->sum = fingerprint_begin(stage->plan, member->spec);
    member->run = run_create(stage->machine->ranks);
    run_join(member->run, stage->machine, stage->deadline);
    return run_set_all(member->run, stage->options, err) &&
           run_set_spec(member->run, member->spec, err) &&
           (!member->path || run_set(member->run, "output", member->path, err));
}

void member_step(struct member *member, const struct stage *stage)
{
    const struct run_listener listener = {keep_warning, member};
    member->state = member->run || begin(member, stage)
                        ? run_step(member->run, &listener, &member->error)
                        : RUN_FAILED;
    if (member->state == RUN_ENDED && member->sum)
        member->fingerprint = fingerprint_end(g_steal_pointer(&member->sum), member->path);
}

bool member_is_done(const struct member *member)
{
    return member->state != RUN_GOING && !run_facts(member->run)->was_cut_short;
}

void member_drop(struct member *member)
{
    run_destroy(member->run);
    g_ptr_array_unref(member->warnings);
    g_checksum_free(member->sum);
    g_free(member->fingerprint);
    g_free(member->path);
    free(member);
}

static void pass_on_warnings(const struct member *member, struct warner warner)
{
    for (unsigned n = 0; n < member->warnings->len; n++) {
        const char *text = member->warnings->pdata[n], *name = member->spec->name;
        if (g_str_has_prefix(text, name))
            warner_say(warner, "%s", text);
        else
            warner_say(warner, "%s: %s", name, text);
    }
}

struct finding *member_finish(struct member *member, struct warner warner)
{
    pass_on_warnings(member, warner);
    struct finding *finding = run_finish(g_steal_pointer(&member->run));
    json_object *line = json_object_new_object();
    json_put_text(line, "table", member->spec->name);
    json_put_text(line, "file", member->state == RUN_ENDED ? member->path : NULL);
    if (finding) {
        json_object_object_foreach(finding->json, key, value)
            json_object_object_add(line, key, json_object_get(value));
        json_object_put(finding->json);
        finding->json = line;
    } else {
        json_put_bool(line, "verified", false);
        finding = finding_new(line);
    }
    if (member->state == RUN_FAILED)
        json_put_error(line, &member->error);
    if (member->fingerprint)
        json_put_text(line, "fingerprint", member->fingerprint);
    member_drop(member);
    return finding;
}

static uint64_t line_count(json_object *line, const char *key)
{
    return json_object_get_uint64(json_object_object_get(line, key));
}

struct finding *finding_recall(const struct plan *plan, const struct spec *spec, json_object *line)
{
    struct finding *finding = finding_new(json_object_get(line));
    g_autofree char *path = plan_path(plan, spec->name);
    struct goal goal;
    struct design design;
    struct error unreadable;
    if (goal_read(&goal, &plan->options, (struct warner){0}, &unreadable) &&
        source_read_circuit(&design, path, NULL, goal.gates.technology, (struct warner){0},
                            &unreadable)) {
        const struct saved_champion champion = {
            .found = true,
            .circuit = design.circuit,
            .size = circuit_measure_any(&design.circuit, &goal.gates),
            .epoch = line_count(line, "found_epoch")};
        const char *method = line_text(line, "method");
        struct checkpoint record = {.is_wide = g_strcmp0(method, "table") != 0,
                                    .is_linear = g_strcmp0(method, "linear") == 0,
                                    .frame = g_steal_pointer(&design.frame),
                                    .levels = 1,
                                    .champions = duplicate(&champion, 1, sizeof champion)};
        design.circuit = (struct circuit){0};
        design_free(&design);
        struct options options = plan->options;
        options.operands[0] = spec->name;
        finding_take_circuit(finding, &record, &goal, &options);
        finding->record.command = g_strdup(line_text(line, "command"));
        finding->options.known_command = finding->record.command;
    }
    goal_free(&goal);
    return finding;
}
