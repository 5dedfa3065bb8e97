#include "cli/facts.h"
#include "cli/settings.h"
#include "cli/source.h"

static const struct ports *ports_of(const struct design *design)
{
    return design->has_table ? &design->table.ports : &design->circuit.ports;
}

static const char *kind_of(const struct design *design)
{
    return !design->has_circuit ? "table" : design->has_table ? "table and circuit" : "circuit";
}

static void print_design(const struct design *design, const struct gate_set *set)
{
    print_fact("kind", "%s", kind_of(design));
    print_fact("format", "%s", design->format);
    print_ports(ports_of(design));
    if (design->has_table)
        print_table(&design->table);
    if (design->has_circuit)
        print_circuit(&design->circuit, set);
}

static void print_design_json(const struct design *design, const struct gate_set *set)
{
    json_object *result = json_object_new_object();
    json_put_text(result, "kind", kind_of(design));
    json_put_text(result, "format", design->format);
    json_put_ports(result, ports_of(design));
    if (design->has_table)
        json_put_table(result, &design->table);
    if (design->has_circuit)
        json_put_circuit(result, &design->circuit, set);
    json_print(result);
}

enum exit_status command_info(const struct options *options, struct error *err)
{
    struct design design = {0};
    struct goal goal;
    if (!goal_from_options(&goal, options, err) ||
        !source_read(&design, options->operands[0], options, &goal, err))
        return exit_status_of(err);
    (options->json ? print_design_json : print_design)(&design, &goal.gates);
    design_free(&design);
    return STATUS_DONE;
}
