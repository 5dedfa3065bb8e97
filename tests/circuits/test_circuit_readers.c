/* Small files with their functions, and bad ones with the cause that the message must name. */
#include "core/memory.h"
#include "core/score.h"
#include "io/formats.h"
#include "tests/core/specimens.h"

#include <glib.h>

#define BLIF ".model m\n.inputs a b\n.outputs y\n"
#define BENCH "INPUT(a)\nINPUT(b)\nOUTPUT(y)\n"
#define MODULE "module m(input a, b, output y);\n"
#define VECTORS "module m(input [1:0] a, output [2:0] y);\n"
#define END "\nendmodule\n"
#define CELL "module c(p, q, r); input p, q; output r; assign r = p & ~q; endmodule\n"
#define HELPER ".model c\n.inputs p q\n.outputs r\n.names p q r\n10 1\n.end\n"
#define BY_YOSYS ".model n\n.inputs a\n.outputs y\n.names $false\n.names a y\n0 1\n.end\n"
#define CLOCKED "module f(input k, d, output reg q);\nalways @(posedge k) q <= d;" END

struct example {
    const char *format, *text;
    const char *expected; /* columns from row 0 on, or part of the message */
};

static const struct example functions[] = {
    {"blif", BLIF ".names a b y\n11 0\n", "1110"},
    {"blif", BLIF ".names a b y\n.end\n", "0000"},
    {"blif", BLIF ".names y\n0\n.end\n", "0000"},
    {"blif", BLIF ".names a b a y\n--- 1\n.end\n", "1111"},
    {"blif", BLIF ".names a b a y\n000 1\n110 1\n101 1\n011 1\n.end\n", "1100"},
    {"blif", BLIF ".names a b a y\n000 1\n000 1\n101 1\n101 1\n.end\n", "1100"},
    {"blif", BLIF ".names a b a y\n000 1\n111 1\n101 1\n011 1\n.end\n", "1101"},
    {"blif", BLIF ".default_input_arrival 0 0\n.conn b y\n.names floating unused\n1 1\n", "0011"},
    {"blif", "\xef\xbb\xbf.INPUTS a \\ \r\n\tb\r\n\r\n.outputs a y\r\n.names b y\r\n0\t1",
     "0101 1100"},
    {"blif",
     BLIF ".subckt c q=a p=b r=y\n.end\n.model c\n.inputs p q\n.outputs r\n.gate d i=p j=q o=r\n"
          ".end\n.model d\n.inputs i j\n.outputs o\n.names i j o\n10 1\n.end\n",
     "0010"},
    {"blif", BLIF ".outputs z\n.names a y\n1 1\n.names b z\n1 1\n.exdc\n.names a b z\n01 1\n",
     "0101 00-1"},
    {"blif", HELPER BLIF ".subckt c p=b q=a r=y\n.end\n", "0010"},
    {"blif", HELPER BLIF ".subckt c p=b q=a r=y\n.exdc\n.names a y\n1 1\n.end\n", "0-1-"},
    {"blif", BY_YOSYS HELPER BLIF ".subckt c p=b q=a r=y\n.end\n", "0010"},
    {"blif", ".model f\n.inputs d\n.outputs q\n.blackbox\n.end\n" BLIF ".conn b y\n", "0011"},
    {"blif", BLIF ".subckt $_ORNOT_ A=a B=b Y=y # caf\xe9\n.end\n", "1101"},
    {"aag", "aag 1 1 0 1 0\n2\n3\ni0 a\nc\ncaf\xe9\n", "10"},
    {"aag", "aag 900 2 0 1 1 0 0\r\n600\r\n2\r\n1801\r\n1800 600 3\r\nc\r\nx\r\n", "1011"},
    {"aag", "aag 0 0 0 1 0\n1\n", "1"},
    {"aag", "aig 3 2 0 1 1\n6\n\x02\x01", "0010"},
    {"bench", BENCH "y = MUX(a, b, t)\nt=not(b)\n", "1001"},
    {"bench", BENCH "y = NXOR(a, b, a)  # parity\n", "1100"},
    {"bench", BENCH "y = LUT 0X0B ( a, b, b )\n", "1100"},
    {"bench", BENCH "OUTPUT(z) # caf\xe9\ny = LT(a, b)\nz = GEQ(a, b)\n", "0010 1101"},
    {"bench", BENCH "y = LIFF(t, b)\nt = RNOT(b, u)\nu = IFF(a)\n", "1010"},
    {"bench", BENCH "y = RIFF(a, t)\nt = LNOT(u, b)\nu = ALWAYS_FALSE()\n", "1111"},
    {"cgp", "{2,1,1,1,2,1,0}\n( [4] 2, 3, 6 )\n(4)\n", "1000"},
    {"verilog", MODULE "assign y = a ? b : b ? 0 : 1;" END, "1001"},
    {"verilog", MODULE "assign y = a ? b ? 1 : 0 : 1;" END, "1011"},
    {"verilog", MODULE "assign #1 y = !a && b || a == b;" END, "1011"},
    {"verilog", MODULE "assign y = a | b ^ a & b;" END, "0111"},
    {"verilog", MODULE "assign y = 4'h2 >> {b, a};" END, "0100"},
    {"verilog", MODULE "wire t = ~a, u = 1'bx; supply1 v; and #(1:2:3) (y, t, b, v);" END, "0010"},
    {"verilog", MODULE "not n(t, u, a), (v, b); nor (y, u, v);" END, "0001"},
    {"verilog", "`timescale 1ns/1ps\n" MODULE "(* s = \"*)\" *) assign \\y = /* ; */ \\a ;" END,
     "0101"},
    {"verilog", MODULE "c one(.q(a), .r(t), .p(1)), two(t, ~b, y);" END CELL, "0010"},
    {"verilog", "module spare(input p);" END MODULE "c u(a, b, y);" END CELL, "0100"},
    {"verilog", CELL "(* top = 1 *)" MODULE "assign y = b;" END, "0011"},
    {"verilog", "module m(y, b, a); input a, b; output y; wire y; assign y = a;" END, "0011"},
    {"verilog", "module m(input [0:1] a, output y); assign y = a[1];" END, "0101"},
    {"verilog", "module m(input [0:-1] a, output y); assign y = a[-1];" END, "0101"},
    {"verilog", MODULE "/* \xa9 */ (* src = \"\xe9//\" *) assign y = a; // \xff" END, "0101"},
    {"verilog", MODULE "assign \\p//q = a, y = \\p//q ;" END, "0101"},
    {"verilog", MODULE "logic t; logic [1:0] u; assign t = a, u = '1, y = t & u[1];" END ": m",
     "0101"},
    {"verilog", "module m(input logic, input wire logic bit, output y); assign y = logic;" END,
     "0101"},
    {"verilog", MODULE "wire [39:0] k = 'd549755813888; assign y = k[39] & a;" END, "0101"},
    {"verilog", MODULE "wire [39:0] k = ~'o4_0000_0000_0000; assign y = k[38] | ~k[39];" END,
     "0000"},
    {"verilog", MODULE "wire [39:0] k = 4294967295; assign y = a ? k[31] : k[32];" END, "0101"},
    {"verilog", MODULE "wire [39:0] k = 68719476736; assign y = k[36] & b;" END, "0011"},
    {"verilog", MODULE "assign y = |(4'h4 >> {b, a});" END, "1110"},
    {"verilog", MODULE "assign y = 4'h4 >> {b, a} ? 1 : 0;" END, "1110"},
    {"verilog", MODULE "not (y, a); specify (posedge a => y) = 1; endspecify" END, "1010"},
    {"verilog", MODULE "\\$_MUX_ u (.A(b), .B(1'b0), .S(a), .Y(y));" END, "0010"},
    {"verilog",
     "module bench; reg a; m u(a, a, y); initial $display(\"module\");" END MODULE
     "assign y = b;" END,
     "0011"},
    {"verilog", CLOCKED MODULE "c u(a, b, y);" END CELL, "0100"},
    {"verilog", VECTORS "c u[0:2] ({1'b1, a}, a[0], y);" END CELL, "0000 0010 1010"},
    {"verilog", VECTORS "xor u[2:0] (y, {1'b1, a}, 1);" END, "1010 1100 0000"},
    {"verilog", VECTORS "assign y = 3'b110 >> a;" END, "0110 1100 1000"},
    {"verilog", VECTORS "assign y = ~a;" END, "1010 1100 1111"},
    {"verilog", VECTORS "assign y = {~a};" END, "1010 1100 0000"},
    {"verilog", VECTORS "assign y = !a;" END, "1000 0000 0000"},
    {"verilog", VECTORS "assign y = {&a, ~|a, ^a};" END, "0110 1000 0001"},
    {"verilog", VECTORS "assign {y[0], y[2:1]} = {3{a[1]}} ^ 3'd1;" END, "0011 1100 0011"},
    {"verilog", VECTORS "assign y = a != 2 ? 3 'b 1_01 : a;" END, "1101 0010 1101"}};

static const struct example refusals[] = {
    {"blif", "# nothing\n", "no .model"},
    {"blif", ".model m\n.inputs a\n.end\n", "no outputs"},
    {"blif", BLIF ".names a t y\n11 1\n.names y t\n0 1\n", "a loop"},
    {"blif", BLIF ".names a t y\n11 1\n", "line 4: 't' has no driver"},
    {"blif", BLIF ".names a y\n1 1\n.names b y\n1 1\n", "line 6: 'y' has two drivers; line 4"},
    {"blif", BLIF ".names b a\n1 1\n", "line 2 makes it an input"},
    {"blif", BLIF ".names a b y\n11 1\n00 0\n", "line 6: the cover mixes"},
    {"blif", BLIF ".names a b y\n1 1\n", "line 5: the row has 2 values"},
    {"blif", BLIF "11 1\n", "line 4: '11 1' is neither"},
    {"blif", BLIF ".subckt m a=a b=b y=y\n", "instance of itself"},
    {"blif", BLIF ".subckt c z=a\n.model c\n.inputs p\n", "line 4: 'c' has no port 'z'"},
    {"blif", BLIF ".subckt c\n.end\n.model c\n.blackbox\n", "output 'y' has no driver"},
    {"blif", BLIF ".blackbox\n", "line 1: 'm' is a .blackbox"},
    {"blif", BLIF ".names a b y\n1 01\n", "line 5: the row has several output values"},
    {"blif", BY_YOSYS HELPER, "line 8: both 'n' and 'c' could be the top module"},
    {"blif", BLIF ".latch a\n", "line 4: expected '.latch INPUT OUTPUT'"},
    {"blif", BLIF ".latch a y up b\n", "line 4: expected '.latch"},
    {"blif", BLIF ".latch a y re b 4\n", "line 4: expected '.latch"},
    {"blif", BLIF ".latch a y re b 0 0\n", "line 4: expected '.latch"},
    {"blif", BLIF ".latch a y re k\n", "line 4: 'k' has no driver"},
    {"blif", BLIF ".latch a b\n", "line 4: 'b' has two drivers; line 2 makes it an input"},
    {"blif", BLIF ".latch a y\n.subckt $_SDFF_PP0_ D=b Q=y\n", "line 5: 'y' has two drivers"},
    {"blif", BLIF ".subckt c z=y\n.model c\n.outputs q\n.blackbox\n", "'c' has no port 'z'"},
    {"blif", BLIF ".start_kiss\n.i 2\n", "line 4: .start_kiss is not supported"},
    {"aig", "aig 2 1 1 1 0\n3 2\n2\n", "line 2: a latch's initial value"},
    {"aag", "aag 1 0 1 1 0\n2\n2\n", "line 2: expected a latch"},
    {"aag", "aag 1 0 1 0 0 1\n2 3\n2\n", "line 1: properties and constraints"},
    {"aig", "aig 4000000000 0 4000000000 0 0\n", "4000000000 latches; the limit"},
    {"blif", BLIF ".names y\n.exdc\n.inputs c\n", "line 6: 'c' in .exdc is not an input"},
    {"blif", BLIF ".names y\n.exdc\n.outputs z\n", "line 6: 'z' in .exdc is not an output"},
    {"blif", BLIF ".search other.blif\n", "line 4: the command .search"},
    {"aig", "aig 4000000002 2 0 1 4000000000\n", "4000000000 gates; the limit"},
    {"aig", "aig 4000000000 4000000000 0 1 0\n", "4000000000 inputs; the limit"},
    {"aag", "aag 2 2 0 4000000000 0\n", "4000000000 outputs; the limit"},
    {"aag", "aag 4000000000 0 0 1 0\n0\n", "4000000000 variables"},
    {"aig", "aig 4000002 2 0 1 4000000\n2\n\x02", "cut off"},
    {"aig", "aig 3 2 0 1 1\n6\n\x05\x02", "does not come before"},
    {"aag", "aag 1 1 0 1 0 1\n2\n2\n2\n", "properties"},
    {"aag", "aag 3 1 0 1 1\n2\n6\n6 2 4\n", "line 4: 'literal 4' has no driver"},
    {"aag", "aag 2 1 0 1 1\n2\n4\n4 2 5\n", "line 4: 'literal 4' depends on itself"},
    {"aag", "aag 2 1 0 1 1\n2\n4\n5 2 2\n", "line 4: literal 5 is inverted"},
    {"aag", "aag 1 1 0 1 0\n2\n4\n", "line 3: literal 4 is past"},
    {"aag", "aag 1 1 0 1 0\n2\n2\ni1 a\n", "line 4: expected a port's name"},
    {"bench", BENCH "y = DFF(a, b)\n", "line 4: 'dff' cannot have 2 inputs"},
    {"bench", BENCH "y = MAJ(a, b)\n", "line 4: unknown gate"},
    {"bench", BENCH "y = GT(a, b, a)\n", "cannot have 3 inputs"},
    {"bench", BENCH "y = LATCH(a, b)\n", "line 4: unknown gate"},
    {"bench", BENCH "y = NOT(a, b)\n", "cannot have 2 inputs"},
    {"bench", BENCH "y = AND(a b)\n", "line 4: expected one net's name"},
    {"bench", BENCH "y = AND(a, b\n", "line 4: the line must end"},
    {"bench", BENCH "y = LUT 0x18 (a, b)\n", "too long for 2 inputs"},
    {"cgp", "{2,1,4000000000,4000000000,2,1,0}", "gates; the limit"},
    {"cgp", "{2,1,1,1,2,1,0}([2]0,1,2)(2)", ".chr"},
    {"cgp", "{2,1,1,1,2,1,0}\n([4]2,4,2)(4)", "line 2: node [4] reads wire 4"},
    {"cgp", "{2,1,1,1,2,1,0}([4]2,3,10)(4)", "unknown function 10"},
    {"cgp", "{2,1,1,1,2,1,0}([4]2,3,2)(5)", "reads wire 5"},
    {"cgp", "{2,1,1,2,2,1,0}([4]2,3,2)(4)", "expected '['"},
    {"verilog", MODULE "assign y = a + b;" END, "line 2: expected ';', not '+'"},
    {"verilog", MODULE "assign y = a * b;" END, "yosys -p 'synth -flatten -top m'"},
    {"verilog", "module \\a;b (output y); assign y = 1 + 1;" END, "rename the top module"},
    {"verilog", "`define W 1\n" MODULE END, "line 1: expected 'module', not '`define'"},
    {"verilog", MODULE "assign \\caf\xe9 = a;" END, "line 2: byte 0xe9"},
    {"verilog", MODULE "logic t = a;" END, "only a first value"},
    {"verilog", MODULE "wire [39:0] k = 'bx; assign y = k[39];" END, "has no driver"},
    {"verilog", MODULE "assign t = a + b;\nnor2 u(y, t, b);" END, "line 3: cell 'nor2' is not"},
    {"verilog", MODULE "and u[1:0] (y, {a, a, a}, b);" END, "as wide as the array"},
    {"verilog", MODULE "c u[999999999:0] (a, b, );" END CELL, "too large when flattened"},
    {"verilog", CLOCKED, "; dffunmap'"},
    {"verilog", MODULE "f u(a, a + b, y);" END CLOCKED, "-top m; dffunmap'"},
    {"verilog", MODULE "always_ff @(a) y <= b;" END, "; dffunmap'"},
    {"verilog", MODULE "\\$_DFF_P_ r(a, b, y);" END, "line 2: connect the pins of '$_DFF_P_' by"},
    {"verilog", MODULE "\\$_DFF_P_ r(.C(a), .D(b), .Q(~y));" END, "line 2: a constant or an exp"},
    {"verilog", MODULE "store r[1:0] (a, b, y);" END, "line 2: the widths of the ports of 'store'"},
    {"verilog", MODULE "c #(1) u(a, b, y);" END CELL, "line 2: 'c' has no parameters"},
    {"verilog", MODULE "store #(.S(\"\xe9\")) r(y);" END, "line 2: a parameter's value must be"},
    {"verilog", MODULE "store #(.S(1) r(y);" END, "line 2: expected ')'"},
    {"verilog", MODULE "(* init = 1 + 1 *) wire t;" END, "line 2: the init of 't'"},
    {"verilog", MODULE "nand (y, a, t), (t, b, y);" END, "latch or flip-flop"},
    {"verilog", MODULE "always @(*) y = a;" END, "line 2: 'always' is behavioural"},
    {"verilog", MODULE "assign y = 1'bx;" END, "line 2: 'constant x or z' has no driver"},
    {"verilog", MODULE "assign y = a, y = b;" END, "two drivers"},
    {"verilog", MODULE "assign ~y = a;" END, "cannot be driven"},
    {"verilog", MODULE "c u(a, b, 1'b0);" END CELL, "cannot be driven"},
    {"verilog", MODULE "c u({a, a}, b, y);" END CELL, "has width 1, its connection 2"},
    {"verilog", MODULE "assign y = (a;" END, "expected ')'"},
    {"verilog", MODULE "/* assign y = a;" END, "line 2: '/*' is never closed"},
    {"verilog", MODULE "assign y = a;", "the file ends"},
    {"verilog", MODULE "wire [999999999:0] w;" END, "too many bits"},
    {"verilog", MODULE "assign y = {999999999{a}};" END, "too many bits"},
    {"verilog", MODULE "assign y = 99999999999'b1;" END, "too many bits"},
    {"verilog", MODULE "assign y = b;" END CELL, "could be the top module"},
    {"verilog", VECTORS "assign y = a[2];" END, "a[2] is outside"},
    {"verilog", VECTORS "assign y[1:0] = a;" END, "output 'y[2]' has no driver"},
    {"verilog", VECTORS "wire signed [1:0] s = a; assign y = s;" END, "signed"},
    {"verilog", "module m(a, y); output y;" END, "'a' is declared neither"}};

static bool parse_with(struct design *design, const struct example *example,
                       struct read_options options, struct error *err)
{
    struct text text = text_from_memory("file", example->text, strlen(example->text));
    const bool ok = design_parse(design, format_named(example->format), &text, &options, err);
    text_free(&text);
    return ok;
}

static bool parse(struct design *design, const struct example *example, struct error *err)
{
    return parse_with(design, example, (struct read_options){0}, err);
}

static char *columns_of(const struct table *table)
{
    GString *columns = g_string_new(NULL);
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        for (size_t row = 0; row < table->num_rows; row++)
            g_string_append_c(columns, "01-"[table_get(table, row, output)]);
        g_string_append_c(columns, ' ');
    }
    return g_strchomp(g_string_free(columns, FALSE));
}

static void files_give_their_functions(void **state)
{
    (void)state;
    for (const struct example *e = functions; e < functions + COUNT_OF(functions); e++) {
        struct design design = {0};
        struct error err = {0};
        const bool ok =
            parse(&design, e, &err) && design_need_table(&design, NULL, &err) == OUTCOME_DONE;
        g_autofree char *found = ok ? columns_of(&design.table) : g_strdup(err.message);
        if (!g_str_equal(found, e->expected))
            print_error("%s\n", e->text);
        assert_string_equal(found, e->expected);
        design_free(&design);
    }
}

static void refusals_name_their_cause(void **state)
{
    (void)state;
    for (const struct example *e = refusals; e < refusals + COUNT_OF(refusals); e++) {
        struct design design = {0};
        struct error err = {0};
        const bool ok = parse(&design, e, &err);
        assert_message_has(&err, e->expected);
        assert_false(ok);
        assert_int_equal(err.kind, ERROR_INPUT);
    }
}

static void top_picks_the_design(void **state)
{
    (void)state;
    static const struct example files[] = {
        {"blif", BLIF ".subckt c p=b q=a r=t\n.latch t y\n.end\n" HELPER, "0100"},
        {"verilog", MODULE "c u(a, a + b, y);" END CLOCKED CELL, "0100"}};
    for (const struct example *e = files; e < files + COUNT_OF(files); e++) {
        struct design design = {0};
        struct error err = {0};
        assert_true(parse_with(&design, e, (struct read_options){.top = "c"}, &err));
        assert_int_equal(design_need_table(&design, NULL, &err), OUTCOME_DONE);
        g_autofree char *found = columns_of(&design.table);
        assert_string_equal(found, e->expected);
        design_free(&design);
        assert_false(parse_with(&design, e, (struct read_options){.top = "d"}, &err));
        assert_message_has(&err, "--top names 'd', but the designs in the file are: 'm', ");
    }
}

static void a_cell_is_one_gate_however_it_is_spelt(void **state)
{
    (void)state;
    static const struct example cells[] = {
        {"blif", BLIF ".names a b y\n11 0\n", "nand"},
        {"blif", BLIF ".names a b y\n00 1\n01 1\n10 1\n", "nand"},
        {"blif", BLIF ".names a a y\n0- 1\n-0 1\n", "nand"},
        {"blif", BLIF ".names a b t\n01 1\n.names t y\n1 1\n", "andn"},
        {"blif", BLIF ".names a b y\n-0 1\n", "not"},
        {"bench", BENCH "y = LUT 0x9 (a, b)\n", "xnor"},
        {"verilog", MODULE "assign y = ~a & ~b;" END, "nor"},
        {"verilog", MODULE "assign y = ~(~a & b);" END, "orn"},
        {"verilog", MODULE "assign y = ~(a & 1'b1);" END, "nand"},
        {"verilog", MODULE "c u(a, b, y);" END CELL, "andn"}};
    for (const struct example *e = cells; e < cells + COUNT_OF(cells); e++) {
        struct design design = {0};
        struct error err;
        assert_true(parse(&design, e, &err));
        assert_int_equal(design.circuit.num_gates, 1);
        assert_string_equal(gate_type_name(design.circuit.gates[0].type), e->expected);
        design_free(&design);
    }
}

static void instances_cannot_multiply_without_limit(void **state)
{
    (void)state;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int level = 0; level < 80; level++)
        g_string_append_printf(text, "module m%d(input a, output y); m%d p(a, t), q(t, y);" END,
                               level, level + 1);
    g_string_append(text, "module m80(input a, output y); not (y, a);" END);
    struct design design = {0};
    struct error err;
    assert_false(parse(&design, &(struct example){"verilog", text->str, NULL}, &err));
    assert_message_has(&err, "too large when flattened");
}

static void count_warning(const char *message, void *unused)
{
    (void)unused;
    assert_non_null(strstr(message, "no .end"));
    function_called();
}

static void blif_that_may_be_cut_off_gets_a_warning(void **state)
{
    (void)state;
    static const char cut[] = BLIF ".names a b y\n01 1\n";
    struct text text = text_from_memory("file", cut, strlen(cut));
    const struct read_options options = {.warner.hear = count_warning};
    struct design design = {0};
    struct error err;
    expect_function_call(count_warning);
    assert_true(design_parse(&design, format_named("blif"), &text, &options, &err));
    design_free(&design);
    text_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_give_their_functions),
                                       cmocka_unit_test(refusals_name_their_cause),
                                       cmocka_unit_test(top_picks_the_design),
                                       cmocka_unit_test(a_cell_is_one_gate_however_it_is_spelt),
                                       cmocka_unit_test(instances_cannot_multiply_without_limit),
                                       cmocka_unit_test(blif_that_may_be_cut_off_gets_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
