#include "io/circuits/blif_read.h"

#include "core/score.h"
#include "io/circuits/cover.h"
#include "io/circuits/flatten.h"
#include "io/circuits/kept_cells.h"
#include "io/circuits/latches.h"
#include "io/circuits/logic.h"
#include "io/circuits/top.h"

#include <string.h>

struct blif {
    struct hierarchy hierarchy;
    struct module *model; /* NULL between models */
    bool in_exdc;
    bool after_cell;    /* so .cname, .attr and .param are about the latest instance */
    GHashTable *clocks; /* the nets that the model's .clock lines name */
    struct cover cover;
    size_t line;
};

/* The closing quote of the string that starts at `quote`, or else `end`. */
static char *end_of_string(char *quote, char *end)
{
    char *c = quote + 1;
    while (c < end && *c != '"')
        c += *c == '\\' ? 2 : 1;
    return MIN(c, end);
}

/* Yosys writes a # in a string as it is. */
void blank_blif_comments(struct text *text)
{
    const char *last = text->bytes + text->size;
    for (char *line = text->bytes, *end; line < last; line = end + 1) {
        end = text_line_end(text, line);
        char *hash = memchr(line, '#', (size_t)(end - line));
        if (hash && (strncmp(line, ".param ", 7) == 0 || strncmp(line, ".attr ", 6) == 0)) {
            char *quote = memchr(line, '"', (size_t)(hash - line));
            char *close = quote ? end_of_string(quote, end) : end;
            if (close < end)
                hash = memchr(close, '#', (size_t)(end - close));
        }
        if (hash)
            blank_out(hash, end);
    }
}

static struct netlist *current(const struct blif *blif)
{
    blif->model->netlist.line = blif->line;
    return &blif->model->netlist;
}

static bool begin_model(struct blif *blif, const char *name, struct error *err)
{
    blif->model = hierarchy_add(&blif->hierarchy, name ? name : "", blif->line, err);
    return blif->model != NULL;
}

static bool read_inputs(struct blif *blif, char *rest, struct error *err)
{
    struct netlist *netlist = current(blif);
    for (const char *name; (name = next_word(&rest));) {
        const uint32_t net = netlist_named(netlist, name);
        if (blif->in_exdc && netlist_net(netlist, net)->kind != NET_INPUT)
            return refuse_at(err, blif->line, "'%s' in .exdc is not an input of the model", name);
        if (!blif->in_exdc && !netlist_add_input(netlist, net, err))
            return false;
    }
    return true;
}

static bool read_outputs(struct blif *blif, char *rest)
{
    struct netlist *netlist = current(blif);
    for (const char *name; (name = next_word(&rest));)
        netlist_add_output(netlist, netlist_named(netlist, name));
    return true;
}

static bool read_buffer(struct blif *blif, char *rest, struct error *err)
{
    const char *from = next_word(&rest), *to = next_word(&rest);
    if (!to || next_word(&rest))
        return refuse_at(err, blif->line, "a connection names two nets");
    struct netlist *netlist = current(blif);
    const uint32_t source = netlist_named(netlist, from);
    return logic_drive(netlist, netlist_named(netlist, to), source, err);
}

static bool read_instance(struct blif *blif, enum cell_form form, char *rest, struct error *err)
{
    struct netlist *netlist = current(blif);
    const char *model = next_word(&rest);
    if (!model)
        return refuse_at(err, blif->line, "the cell has no name");
    module_add_instance(blif->model, model, 1)->form = form;
    blif->after_cell = true;
    for (char *pin; (pin = next_word(&rest));) {
        char *equals = strchr(pin + 1, '=');
        if (!equals || !equals[1])
            return refuse_at(err, blif->line, "expected PORT=NET, not '%.60s'", pin);
        *equals = '\0';
        const uint32_t net = netlist_named(netlist, equals + 1);
        module_connect(blif->model, pin, &net, 1);
    }
    return true;
}

static void connect_named(struct blif *blif, const char *pin, const char *name)
{
    const uint32_t net = netlist_named(current(blif), name);
    module_connect(blif->model, pin, &net, 1);
}

/* ".latch INPUT OUTPUT [TYPE CONTROL] [INITIAL]" */
static bool read_latch(struct blif *blif, char *rest, struct error *err)
{
    const char *words[] = {"", "", "", "", "", ""};
    size_t count = 0;
    for (const char *word; count < G_N_ELEMENTS(words) && (word = next_word(&rest));)
        words[count++] = word;
    const struct latch_kind *kind = latch_kind_named(count >= 4 ? words[2] : NULL);
    const char *initial = count == 3 || count == 5 ? words[count - 1] : "";
    if (count < 2 || count > 5 || !kind || strlen(initial) > 1 || !strchr("0123", *initial))
        return refuse_at(err, blif->line,
                         "expected '.latch INPUT OUTPUT', then perhaps a type (re, fe, ah, al or "
                         "as) and a clock, then perhaps an initial value (0 to 3)");
    struct netlist *netlist = current(blif);
    struct instance *instance =
        module_add_instance(blif->model, "$ .latch", 1); /* no model's name */
    instance->form = FORM_LATCH;
    instance->latch_type = kind->type;
    /* The pins are in the order of their names, as Yosys writes them. */
    const bool has_clock = kind->clock && !g_str_equal(words[3], "NIL");
    if (has_clock && strcmp(kind->clock, "D") < 0)
        connect_named(blif, kind->clock, words[3]);
    connect_named(blif, "D", words[0]);
    if (has_clock && strcmp(kind->clock, "D") > 0)
        connect_named(blif, kind->clock, words[3]);
    connect_named(blif, "Q", words[1]);
    netlist_net(netlist, netlist_named(netlist, words[1]))->initial = *initial;
    blif->after_cell = true;
    return true;
}

static bool describes_cell(const char *command)
{
    return g_str_equal(command, ".cname") || g_str_equal(command, ".attr") ||
           g_str_equal(command, ".param");
}

static bool describe_cell(struct blif *blif, const char *command, char *rest)
{
    const char *name = next_word(&rest);
    if (!blif->after_cell || !name)
        return true;
    struct instance *instance = instance_at(blif->model, blif->model->instances->len - 1);
    if (g_str_equal(command, ".cname")) {
        instance->name = netlist_keep(current(blif), name);
    } else {
        module_add_property(blif->model, name, g_strstrip(rest), g_str_equal(command, ".param"));
        instance->num_properties++;
    }
    return true;
}

static bool read_clocks(struct blif *blif, char *rest)
{
    for (const char *name; (name = next_word(&rest));)
        g_hash_table_add(blif->clocks, g_strdup(name));
    return true;
}

/* A .clock that a cell uses comes from outside, even if no .inputs line has it. */
static bool add_clock_inputs(struct blif *blif, struct error *err)
{
    struct netlist *netlist = &blif->model->netlist;
    for (unsigned k = 0; k < blif->model->literals->len; k++) {
        const uint32_t literal = g_array_index(blif->model->literals, uint32_t, k);
        const struct net *net = netlist_net(netlist, literal);
        if (net->kind == NET_UNDRIVEN && g_hash_table_contains(blif->clocks, net->name) &&
            !netlist_add_input(netlist, literal, err))
            return false;
    }
    return true;
}

static void declare_blackbox(struct module *model)
{
    g_autoptr(GString) text = g_string_new(".model ");
    g_string_append(text, model->name);
    for (int outputs = 0; outputs < 2; outputs++) {
        g_string_append(text, outputs ? "\n.outputs" : "\n.inputs");
        for (unsigned p = 0; p < model->netlist.pins->len; p++) {
            const struct pin *pin = &g_array_index(model->netlist.pins, struct pin, p);
            if (pin->is_output == outputs)
                g_string_append_printf(text, " %s", pin->name);
        }
    }
    model->definition =
        netlist_keep(&model->netlist, g_string_append(text, "\n.blackbox\n.end")->str);
}

static bool end_model(struct blif *blif, struct error *err)
{
    if (!blif->model)
        return true;
    if (blif->model->kind == MODULE_BLACKBOX)
        declare_blackbox(blif->model);
    const bool ok = g_hash_table_size(blif->clocks) == 0 || add_clock_inputs(blif, err);
    g_hash_table_remove_all(blif->clocks);
    return ok;
}

/* The network of free rows becomes a module, with a name that no .model line can have. */
static char *exdc_name(const struct module *model)
{
    return g_strconcat(".exdc of ", model->name, NULL);
}

static bool begin_exdc(struct blif *blif, struct error *err)
{
    const struct module *model = blif->model;
    if (blif->in_exdc)
        return refuse_at(err, blif->line, "the model has a second .exdc");
    g_autofree char *name = exdc_name(model);
    if (!end_model(blif, err) || !begin_model(blif, name, err))
        return false;
    blif->in_exdc = true;
    blif->model->kind = MODULE_PART;
    struct netlist *netlist = current(blif);
    for (unsigned p = 0; p < model->netlist.pins->len; p++) {
        const struct pin *pin = &g_array_index(model->netlist.pins, struct pin, p);
        if (!pin->is_output && !netlist_add_input(netlist, netlist_named(netlist, pin->name), err))
            return false;
    }
    return true;
}

static bool is_annotation(const char *command)
{
    static const char *const annotations[] = {".area",
                                              ".delay",
                                              ".wire",
                                              ".wire_load_slope",
                                              ".input_arrival",
                                              ".input_drive",
                                              ".output_load",
                                              ".output_required",
                                              ".max_input_load",
                                              ".cycle",
                                              ".clock_event",
                                              ".and_gate_delay",
                                              NULL};
    return g_strv_contains(annotations, command) || g_str_has_prefix(command, ".default_");
}

static bool read_model_command(struct blif *blif, const char *command, char *rest,
                               struct error *err)
{
    if (g_str_equal(command, ".names"))
        return cover_begin(&blif->cover, current(blif), rest, err);
    if (g_str_equal(command, ".inputs"))
        return read_inputs(blif, rest, err);
    if (g_str_equal(command, ".outputs"))
        return read_outputs(blif, rest);
    if (g_str_equal(command, ".subckt") || g_str_equal(command, ".gate"))
        return read_instance(blif, command[1] == 's' ? FORM_SUBCKT : FORM_GATE, rest, err);
    if (g_str_equal(command, ".conn") || g_str_equal(command, ".barbuf") ||
        g_str_equal(command, ".short"))
        return read_buffer(blif, rest, err);
    if (g_str_equal(command, ".exdc"))
        return begin_exdc(blif, err);
    if (g_str_equal(command, ".latch"))
        return read_latch(blif, rest, err);
    if (describes_cell(command))
        return describe_cell(blif, command, rest);
    if (g_str_equal(command, ".clock"))
        return read_clocks(blif, rest);
    if (g_str_equal(command, ".mlatch") || g_str_equal(command, ".start_kiss"))
        return refuse_at(err, blif->line,
                         "%s is not supported; give each flip-flop as a .latch or a .subckt",
                         command);
    if (g_str_equal(command, ".blackbox")) {
        blif->model->kind = MODULE_BLACKBOX;
        return true;
    }
    return is_annotation(command) ||
           refuse_at(err, blif->line, "the command %.60s is not supported", command);
}

static bool end_cover(struct blif *blif, struct error *err)
{
    return !blif->model || cover_end(&blif->cover, &blif->model->netlist, err);
}

static bool read_command(struct blif *blif, char *rest, struct error *err)
{
    if (!end_cover(blif, err))
        return false;
    char *command = next_word(&rest);
    for (char *c = command; *c; c++)
        *c = g_ascii_tolower(*c);
    blif->after_cell &= describes_cell(command);
    const bool is_model = g_str_equal(command, ".model");
    if (is_model || g_str_equal(command, ".end")) {
        if (!end_model(blif, err))
            return false;
        blif->model = NULL;
        blif->in_exdc = false;
        return !is_model || begin_model(blif, next_word(&rest), err);
    }
    if (!blif->model && blif->hierarchy.modules->len > 0)
        return refuse_at(err, blif->line, "%.60s after .end; expected .model", command);
    return (blif->model || begin_model(blif, NULL, err)) &&
           read_model_command(blif, command, rest, err);
}

/* Joins the lines that end in a backslash. Returns false after the last. */
static bool next_statement(struct text *text, GString *statement, size_t *first_line)
{
    g_string_truncate(statement, 0);
    for (char *line; (line = text_next_line(text));) {
        const size_t length = strlen(g_strstrip(line));
        const bool continues = length > 0 && line[length - 1] == '\\';
        if (statement->len == 0)
            *first_line = text->line;
        g_string_append_len(statement, line, (gssize)(length - continues));
        if (statement->len > 0 && !continues)
            break;
        if (statement->len > 0)
            g_string_append_c(statement, ' ');
    }
    return statement->len > 0;
}

static bool read_models(struct blif *blif, struct text *text, struct error *err)
{
    g_autoptr(GString) statement = g_string_new(NULL);
    while (next_statement(text, statement, &blif->line))
        if (statement->str[0] == '.'
                ? !read_command(blif, statement->str, err)
                : !cover_add_row(&blif->cover, statement->str, blif->line, err))
            return false;
    if (blif->hierarchy.modules->len == 0)
        return refuse(err, "the file holds no .model");
    hierarchy_link(&blif->hierarchy);
    return end_cover(blif, err) && end_model(blif, err);
}

/* Gives the .exdc network the design's outputs. One that it does not mention is never free. */
static bool match_exdc_outputs(struct netlist *exdc, const struct ports *ports, struct error *err)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned output = 0; output < ports->num_outputs; output++)
        g_hash_table_add(outputs, ports->names[ports->num_inputs + output]);
    for (unsigned p = ports->num_inputs; p < exdc->pins->len; p++) {
        const struct net *net =
            netlist_net(exdc, 2 * g_array_index(exdc->pins, struct pin, p).first_net);
        if (!g_hash_table_contains(outputs, net->name))
            return refuse_at(err, net->line, "'%s' in .exdc is not an output of the model",
                             net->name);
    }
    g_array_set_size(exdc->pins, ports->num_inputs);
    for (unsigned output = 0; output < ports->num_outputs; output++) {
        const uint32_t net = GPOINTER_TO_UINT(
            g_hash_table_lookup(exdc->nets_by_name, ports->names[ports->num_inputs + output]));
        netlist_add_output(exdc, netlist_net(exdc, net)->kind == NET_INPUT ? 0 : net);
    }
    return true;
}

static bool free_rows_of(struct table *table, const struct circuit *is_free, struct error *err)
{
    struct table free_rows;
    if (circuit_to_table(is_free, &free_rows, NULL, err) != OUTCOME_DONE)
        return false;
    for (size_t word = 0; word < table->num_words * table->ports.num_outputs; word++) {
        table->specified[word] &= ~free_rows.values[word];
        table->values[word] &= ~free_rows.values[word];
    }
    table_free(&free_rows);
    return true;
}

static bool apply_exdc(struct design *design, struct blif *blif, struct module *exdc,
                       struct error *err)
{
    struct circuit is_free;
    struct flattening flattening = flattening_new();
    const bool is_flat = hierarchy_flatten(&blif->hierarchy, exdc, &flattening, err);
    flattening_free(&flattening);
    if (!is_flat || !match_exdc_outputs(&exdc->netlist, &design->circuit.ports, err) ||
        !netlist_to_circuit(&exdc->netlist, &is_free, err))
        return false;
    design->has_table =
        circuit_to_table(&design->circuit, &design->table, NULL, err) == OUTCOME_DONE;
    const bool ok = design->has_table && free_rows_of(&design->table, &is_free, err);
    circuit_free(&is_free);
    return ok;
}

/* BLIF puts the design first. Yosys, known by its $false, does so only if it was told the top. */
static bool first_model_leads(const struct hierarchy *hierarchy)
{
    const struct module *first = hierarchy->modules->pdata[0];
    return !g_hash_table_contains(first->netlist.nets_by_name, "$false");
}

static bool build_design(struct design *design, struct blif *blif, const struct text *text,
                         const struct read_options *options, struct error *err)
{
    const struct hierarchy *hierarchy = &blif->hierarchy;
    struct module *top = choose_top(hierarchy, first_model_leads(hierarchy), text, options, err);
    if (top && top->kind == MODULE_BLACKBOX)
        return refuse_at(err, top->line, "'%s' is a .blackbox, so its function is unknown",
                         top->name);
    if (!top || !design_from_hierarchy(design, hierarchy, top, text, options, err))
        return false;
    if (blif->model)
        warn_about(text, options, "there is no .end, so the file may be cut off");
    g_autofree char *name = exdc_name(top);
    struct module *exdc = g_hash_table_lookup(hierarchy->modules_by_name, name);
    if (exdc && frame_cells(design->frame) > 0) {
        warn_about(text, options, ".exdc is ignored, as the design has flip-flops or other cells");
        return true;
    }
    if (exdc && ports_fit_full_table(&design->circuit.ports))
        return apply_exdc(design, blif, exdc, err);
    if (exdc)
        warn_about(text, options,
                   ".exdc is ignored, as a full table has at most %d inputs and %d outputs",
                   MAX_FULL_INPUTS, MAX_OUTPUTS);
    return true;
}

bool read_blif(struct design *design, struct text *text, const struct read_options *options,
               struct error *err)
{
    g_autoptr(GHashTable) clocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct blif blif = {.hierarchy = hierarchy_new(), .clocks = clocks, .cover = cover_new()};
    blif.hierarchy.technology = options->technology;
    const bool ok =
        read_models(&blif, text, err) && build_design(design, &blif, text, options, err);
    cover_free(&blif.cover);
    hierarchy_free(&blif.hierarchy);
    return ok;
}
