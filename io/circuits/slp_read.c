#include "io/circuits/logic.h"
#include "io/circuits/slp.h"
#include "io/circuits/slp_names.h"

#include <string.h>

struct program {
    struct netlist netlist;
    GArray *nets; /* of the present line */
    unsigned circuits;
    bool has_inputs, has_outputs, in_body;
};

void blank_slp_comments(struct text *text)
{
    const char *end = text->bytes + text->size;
    for (char *at = text->bytes; at < end; at++)
        if (*at == '#' || *at == '%')
            blank_out(at, text_line_end(text, at));
}

bool looks_like_slp(const struct text *text)
{
    return text_head_matches(text, "^[ \\t]*+begin[ \\t]++(slp|circuit)\\b");
}

static bool read_ports(struct program *program, char *list, bool are_outputs, struct error *err)
{
    struct netlist *netlist = &program->netlist;
    *(are_outputs ? &program->has_outputs : &program->has_inputs) = true;
    if (!slp_read_names(netlist, list, program->nets, err))
        return false;
    for (unsigned k = 0; k < program->nets->len; k++) {
        const uint32_t net = g_array_index(program->nets, uint32_t, k);
        if (net < 2)
            return refuse_at(err, netlist->line, "a port cannot be named %u", net);
        if (netlist->pins->len >= MAX_CIRCUIT_INPUTS + MAX_CIRCUIT_OUTPUTS)
            return refuse_at(err, netlist->line, "too many ports; the limit is %d of each kind",
                             MAX_CIRCUIT_INPUTS);
        if (are_outputs)
            netlist_add_output(netlist, net);
        else if (!netlist_add_input(netlist, net, err))
            return false;
    }
    return true;
}

static bool check_syntax(const struct program *program, const char *words, struct error *err)
{
    return g_regex_match_simple("^\\s*GateName\\s+Outputs?\\s+Inputs\\s*$", words, G_REGEX_CASELESS,
                                0) ||
           refuse_at(err, program->netlist.line,
                     "only 'GateSyntax: GateName Output Inputs' can be read");
}

static bool read_declaration(struct program *program, char *line, struct error *err)
{
    char *list = strchr(line, ':');
    *list++ = '\0';
    g_autofree char *key = g_ascii_strdown(g_strchomp(line), -1);
    if (g_str_equal(key, "inputs") || g_str_equal(key, "outputs"))
        return read_ports(program, list, *key == 'o', err);
    if (g_str_equal(key, "gatesyntax"))
        return check_syntax(program, list, err);
    return g_str_equal(key, "internal") ||
           refuse_at(err, program->netlist.line,
                     "expected Inputs:, Outputs:, Internal: or GateSyntax:, not '%.60s:'", line);
}

static const struct primitive *slp_primitive(const char *name)
{
    return primitive_named(g_str_equal(name, "equal") ? "buf" : name);
}

/* VXOR and its like are a gate for each bit of their equally long lists. */
static bool read_gate(struct program *program, const char *word, char *list, struct error *err)
{
    struct netlist *netlist = &program->netlist;
    g_autofree char *name = g_ascii_strdown(word, -1);
    const bool is_vector = *name == 'v';
    const struct primitive *primitive = slp_primitive(name + is_vector);
    if (!primitive)
        return refuse_at(err, netlist->line,
                         "unknown gate '%.60s'; expected a line such as 'XOR t1 x0 x1', with AND, "
                         "NAND, OR, NOR, XOR, XNOR, NOT or EQUAL, and no subcircuits",
                         word);
    if (!slp_read_names(netlist, list, program->nets, err))
        return false;
    const uint32_t *nets = (const uint32_t *)program->nets->data;
    const unsigned inputs = primitive->single_input ? 1 : 2, count = program->nets->len;
    const unsigned width = is_vector ? count / (inputs + 1) : 1;
    if (count == 0 || count != width * (inputs + 1))
        return refuse_at(err, netlist->line, "%s takes an output and %s%s, but has %u names", word,
                         inputs == 1 ? "one input" : "two inputs",
                         is_vector ? " of the same width" : "", count);
    for (unsigned bit = 0; bit < width; bit++) {
        uint32_t operands[] = {nets[width + bit], nets[inputs * width + bit]};
        if (!logic_drive(netlist, nets[bit], logic_primitive(netlist, primitive, operands, inputs),
                         err))
            return false;
    }
    return true;
}

static bool read_bracket(struct program *program, bool begins, char *rest, struct error *err)
{
    const char *what = next_word(&rest);
    if (what && g_ascii_strcasecmp(what, "circuit") == 0)
        return !begins || ++program->circuits == 1 ||
               refuse_at(err, program->netlist.line,
                         "a second circuit begins; a file may hold only one, with no subcircuits");
    program->in_body = begins;
    return true;
}

static bool read_line(struct program *program, char *line, struct error *err)
{
    g_array_set_size(program->nets, 0);
    const char *after = line + strspn(line, G_CSET_a_2_z G_CSET_A_2_Z);
    if (after[strspn(after, " \t")] == ':')
        return read_declaration(program, line, err);
    const char *word = next_word(&line);
    const bool begins = g_ascii_strcasecmp(word, "begin") == 0;
    if (begins || g_ascii_strcasecmp(word, "end") == 0)
        return read_bracket(program, begins, line, err);
    if (!program->has_inputs || !program->has_outputs)
        return refuse_at(err, program->netlist.line,
                         "expected a line such as '%s' before the gates, not '%.60s'",
                         program->has_inputs ? "Outputs: y0:y7" : "Inputs: x0:x7", word);
    return read_gate(program, word, line, err);
}

bool read_slp(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    struct program program = {.netlist = netlist_new(),
                              .nets = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    bool ok = true;
    for (char *line; ok && (line = text_next_content(text));) {
        program.netlist.line = text->line;
        ok = read_line(&program, line, err);
    }
    design->has_circuit = ok && netlist_to_circuit(&program.netlist, &design->circuit, err);
    if (design->has_circuit && program.in_body)
        warn_about(text, options, "'end SLP' is missing; is the file complete?");
    g_array_unref(program.nets);
    netlist_free(&program.netlist);
    return design->has_circuit;
}
