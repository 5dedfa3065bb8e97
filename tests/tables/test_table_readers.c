/* Small texts in every table format, each with its table or the cause of its refusal. */
#include "core/memory.h"
#include "io/formats.h"
#include "io/tables/rows.h"
#include "tests/core/specimens.h"

#include <glib.h>
#include <string.h>

struct example {
    const char *format, *text;
    /* A full table's outputs from row 0 up, a listed table's rows after "rows", or "!" and a part
     * of the refusal. */
    const char *outcome;
    const char *names;   /* if they are to be checked */
    const char *warning; /* a part of it; if NULL, there must be none but of unlisted rows */
    struct read_options options;
};

static char last_warning[1024];

static void keep_warning(const char *message, void *unused)
{
    (void)unused;
    if (!*last_warning || !strstr(message, "not listed"))
        g_strlcpy(last_warning, message, sizeof last_warning);
}

static char *describe_values(const struct table *table)
{
    GString *text = g_string_new(table->inputs ? "rows" : "");
    for (size_t row = 0; table->inputs && row < table->num_rows; row++) {
        char symbols[MAX_COLUMNS + 1] = "";
        spell_row(table, row, symbols);
        g_string_append_printf(text, " %s", symbols);
    }
    for (unsigned output = 0; !table->inputs && output < table->ports.num_outputs; output++) {
        for (size_t row = 0; row < table->num_rows; row++)
            g_string_append_c(text, "01-"[table_get(table, row, output)]);
        g_string_append_c(text, ' ');
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static char *describe_names(const struct ports *ports)
{
    GString *text = g_string_new(NULL);
    for (unsigned port = 0; ports->names && port < ports->num_inputs + ports->num_outputs; port++)
        g_string_append_printf(text, "%s%s", port ? "/" : "", ports_name(ports, port));
    return g_string_free(text, FALSE);
}

static void check_accepted(const struct example *example, const struct table *table)
{
    g_autofree char *values = describe_values(table), *names = describe_names(&table->ports);
    assert_string_equal(values, example->outcome);
    if (example->names)
        assert_string_equal(names, example->names);
    if (!strstr(last_warning, example->warning ? example->warning : "not listed"))
        assert_string_equal(last_warning, example->warning ? example->warning : "");
}

static void check_example(void **state)
{
    const struct example *example = *state;
    struct read_options options = example->options;
    options.warner.hear = keep_warning;
    *last_warning = '\0';
    struct text text = text_from_memory("file", example->text, strlen(example->text));
    struct design design;
    struct error err = {0};
    if (design_parse(&design, format_named(example->format), &text, &options, &err)) {
        check_accepted(example, &design.table);
    } else {
        assert_message_has(&err, example->outcome + (example->outcome[0] == '!'));
        assert_true(example->outcome[0] == '!' && err.kind == ERROR_INPUT);
    }
    design_free(&design);
    text_free(&text);
}

#define ZEROS "000000000000000000000000"

/* clang-format off */
#define EXAMPLE(format_, text_, ...) {.format = format_, .text = text_, .outcome = __VA_ARGS__}
static const struct example examples[] = {
    EXAMPLE("truth", "0010\n1-00", "0100 00-1"),
    EXAMPLE("truth", "1\n", "1"),
    EXAMPLE("truth", "0X2\n0xc\n", "0100 0011"),
    EXAMPLE("truth", "F0\n", "!line 1: 'F' is not 0, 1 or -; hex needs 0x"),
    EXAMPLE("truth-hex", "10\n", "00001000"),
    EXAMPLE("truth", "0110\n\n01\n", "!line 3: this output has 2 rows, but line 1 has 4"),
    EXAMPLE("truth", "01 10\n", "!U+0020"),
    EXAMPLE("truth", "0x\n", "!length 0"),
    EXAMPLE("truth", "# nothing\n", "!no outputs"),
    EXAMPLE("truth", "", "!empty"),
    EXAMPLE("truth", "01\r10\r", "10 01"),
    EXAMPLE("truth", "01\ncaf\xe9\n", "!line 2: byte 0xe9 is not UTF-8"),

    EXAMPLE("bits", "10 1\n00 0\n11 x\n", "01--", .warning = "rows not listed: 1 of 4"),
    EXAMPLE("bits", "10|1\n11 | -\n", "010-", .options.unlisted_zero = true),
    EXAMPLE("bits", "101\n010\n", "-10-", .options.outputs = 1),
    EXAMPLE("bits", "101\n", "!give --outputs N"),
    EXAMPLE("bits", "1 0 1\n", "!give --outputs N"),
    EXAMPLE("bits", "1 0 | 1\n", "-1--"),
    EXAMPLE("bits", "1 01\n", "-1--", .options.outputs = 1, .warning = "following --outputs 1"),
    EXAMPLE("bits", "1|01\n", "!after the | is 2", .options.outputs = 1),
    EXAMPLE("bits", "101\n", "!only 3 columns", .options.outputs = 4),
    EXAMPLE("bits", "1 01\n010\n", "!line 2: the row is not divided after 1 inputs"),
    EXAMPLE("bits", "10 1\n0 10\n", "!line 2: the row is not divided after 2 inputs"),
    EXAMPLE("bits", "10 1\n0 1\n", "!line 2: the row has 2 bits, but line 1 has 3"),
    EXAMPLE("bits", "1O0 1\n000 1\n", "!line 1: 'O' is not a bit"),
    EXAMPLE("bits", "My own table\n10 1\n", "-1--", .names = "", .warning = "title"),
    EXAMPLE("bits", "x0 x1 | y\n------\n101\n", "-1--", .names = "x0/x1/y"),
    EXAMPLE("bits", "| a | b | y |\n|:-|-|-|\n| 1 | 0 | 1 |\n", "-1--", .names = "a/b/y",
            .options.outputs = 1),
    EXAMPLE("bits", "-1 1\n11 -\n", "--11"),
    EXAMPLE("bits", "// xor\n00 0 // zero\n01 1\n", "!line 2: text follows the row's bits"),
    EXAMPLE("bits", "1 bit inverter\n-- rows --\n0 1\n1 0\n", "10", .warning = "taken as a title"),
    EXAMPLE("bits", "1 1\n0 0\n1 0\n", "!input 1 sets output 0 to 1 on line 1 and to 0 on line 3"),
    EXAMPLE("bits", "1 1\n0 0\n1 0\n", "rows 11 00 10", .options.keep_rows = true),
    EXAMPLE("bits", "- 1\n", "11", .options.keep_rows = true),
    EXAMPLE("bits", "1" ZEROS " 1-\n0" ZEROS " 00\n1" ZEROS " -0\n",
            "rows 1" ZEROS "10 0" ZEROS "00"),
    EXAMPLE("bits", "1" ZEROS " 1-\n1" ZEROS " -0\n1" ZEROS " 11\n",
            "!output 1 to 0 on line 2 and to 1 on line 3; to learn from noisy rows"),
    EXAMPLE("bits", "-" ZEROS "- 1\n", "rows 0" ZEROS "01 1" ZEROS "01 0" ZEROS "11 1" ZEROS "11"),
    EXAMPLE("bits", "------------------------------ 1\n", "!more than the limit"),
    EXAMPLE("bits", "1" ZEROS " 1\n", "!a full table has at most 24", .options.unlisted_zero = true),

    EXAMPLE("text", "a b | y\n~~~~~~\n1 0 | 1\n", "-1--", .names = "a/b/y"),
    EXAMPLE("text", "n[1..0]|y\n1-|1\n", "-1-1", .names = "n[1]/n[0]/y"),
    EXAMPLE("text", "s | n[4..0]\n~~~\n0 | 1a\n1 | 0x\n", "10 1- 0- 1- 0-"),
    EXAMPLE("text", "n[3..0] | y\n~~~\nc | x\n", "----------------"),
    EXAMPLE("logisim", "s | n[2..0]\n0 | 9\n", "!line 2, column 3: '9' is not 3 binary digits"),
    EXAMPLE("logisim", "a b | y\n0 0 | 0\n1 | 1\n", "!line 3, column 2: a value is missing"),

    EXAMPLE("pla", ".i 2\n.o 1\n.type r\n1- 0\n00 1\n", "1010"),
    EXAMPLE("pla", ".i 2\n.o 1\n.type dr\n1- 0\n11 -\n", "101-"),
    EXAMPLE("pla", ".i 2\n.o 1\n.type fdr\n1- 0\n11 -\n00 1\n", "10--", .warning = "not listed"),
    EXAMPLE("pla", ".i 2\n.o 1\n.type fr\n10 1\n", "0100", .options.unlisted_zero = true),
    EXAMPLE("pla", ".I 2\n.O 1\n.TYPE FR\n1X 1#glued\n.END\nnot read\n", "-1-1"),
    EXAMPLE("pla", ".i 2\n.o 1\n.ilb a#1\n b\n.ob y # note\n1|0|1\n", "0100", .names = "a#1/b/y"),
    EXAMPLE("pla", ".i 2\n.o 1\n.ilb a\n.ob y\n", "!line 3: .ilb needs 2 names but has 1"),
    EXAMPLE("pla", ".i 1\n.o 3\n.ob y\n1 101\n", "!line 3: .ob needs 3 names but has 1"),
    EXAMPLE("pla", ".i 1\n.o 1\n.ob y z\n", "!but has more"),
    EXAMPLE("pla", ".i 3\n.o 1\n10 1\n110 1\n", "!line 3: the cube that starts here"),
    EXAMPLE("pla", ".i 3\n.o 1\n110 1\n11", "!line 4: the cube that starts here"),
    EXAMPLE("pla", ".i 1\n.o 1\n.type fr\n1 3\n", "!line 4: tools disagree on what 3 means"),
    EXAMPLE("pla", ".i 1\n.o 1\n4 1\n", "!'4' is not an input value"),
    EXAMPLE("pla", ".i 1\n.o 1\n.type esop\n", "!.type esop is not supported"),
    EXAMPLE("pla", ".i 1\n.o 1\n1 1\n.type fr\n", "!before the first cube"),
    EXAMPLE("pla", ".mv 3 1 2 2\n", "!.mv is not supported"),
    EXAMPLE("pla", "1 1\n.i 1\n.o 1\n", "!line 1: a cube comes before .i and .o"),
    EXAMPLE("pla", ".i 1\n", "!number of outputs"),
    EXAMPLE("pla", ".i 1\n.o 1\n.i 2\n", "!already given on line 1"),
    EXAMPLE("pla", ".i 1\n.o 1\n.phase 0\n1 1\n", "01"),
    EXAMPLE("pla", ".i 1\n.o 1\n#.phase 0\n1 1\n", "01", .warning = "complemented"),
    EXAMPLE("pla", ".i 1\n.o 1\n.p 2\n1 1\n", "01", .warning = "counts 2 entries"),
    EXAMPLE("pla", ".i 1\n.o 1\n.tpye fr\n1 1\n", "01", .warning = "unknown keyword .tpye"),
    EXAMPLE("pla", ".i 1\n.o 1\n1 1\n", "01", .options.keep_rows = true),
    EXAMPLE("pla", ".i 25\n.o 1\n.type fr\n1" ZEROS " 1\n", "rows 1" ZEROS "1"),

    EXAMPLE("plu", ".i 2\n.o 1\n.t 1\n0012 0010 0004\n", "0100"),
    EXAMPLE("plu", ".i 2\n.o 1\n.p 1\n12 10 4294967281\n.e\n", "1000"),
    EXAMPLE("plu", ".i 2\n.o 1\n.p 2\n12 10 4\n", "!cut off"),
    EXAMPLE("plu", ".i 2\n.o 1\n12 10\n", "!line 3: 2 words, but .i and .o ask for 3"),
    EXAMPLE("plu", ".i 2\n.o 1\n12 10 -4\n", "!'-4' is not a decimal word"),

    EXAMPLE("csv", "1,0,,1\n", "-1--", .names = ""),
    EXAMPLE("csv", ",a,b,,y,\n,1,0,,1,\n", "-1--", .names = "a/b/y"),
    EXAMPLE("csv", "x,,y\nX,,1.0\n", "11", .names = "x/y"),
    EXAMPLE("csv", "sep=;\n\"a,\"\"b\"\"\";;\"y\n2\"\ntrue;;False\n", "-0", .names = "a,\"b\"/y\n2"),
    EXAMPLE("csv", "Saved,2024-01-05,by me, twice\na;;y\n1\xc2\xa0;; \" 1 \"\n", "-1"),
    EXAMPLE("csv", "Inputs,,Outputs\na,b,y\n1,0,1\n", "-1--", .options.outputs = 1),
    EXAMPLE("csv", "n[2],,|,y\n1,0,,1\n", "-1--", .names = "n[1]/n[0]/y"),
    EXAMPLE("csv", "n[2],n[3],,y\n1,0,,1\n", "-1--", .names = "n[2]/n[3]/y"),
    EXAMPLE("csv", "n:1,n:0,|,y\n1,0,|,1\n", "-1--"),
    EXAMPLE("csv", "n[0:1],,y\n01,,1\n", "--1-", .names = "n[0]/n[1]/y"),
    EXAMPLE("csv", "n[1..0],,y\n1,,1\n", "!leading zeros"),
    EXAMPLE("csv", "n,,y\n00,,1\n", "!needs a name such as n[3..0]"),
    EXAMPLE("csv", "'=1+1,,'y\n1,,1\n", "-1", .names = "=1+1/'y"),
    EXAMPLE("csv", "a,,b,,y\n1,,0,,1\n", "!give --outputs N"),
    EXAMPLE("csv", ",a,,y\n0,1,,1\n", "!column 1 has a value but no name"),
    EXAMPLE("csv", "a,b,,y\n1,O,,1\n0,0,,0\n", "!line 2, column 2: 'O' is not"),
    EXAMPLE("csv", "a,b,,y\nlow,low,,1\n0,0,,0\n", "!line 2: expected values"),
    EXAMPLE("csv", "a,,y\n0,,0\n1,,\n", "!line 3, column 3: a value is missing"),
    EXAMPLE("csv", "a,,y\n0,,0\n1,,1,0\n", "!line 3: column 4 holds '0'"),
    EXAMPLE("csv", "a,,y\n0,,0\n#N/A,,1\n", "!line 3, column 1: '#N/A'"),
    EXAMPLE("csv", "a,|,y\n# one\n0,|,0\n# two, three\n", "0-", .names = "a/y"),
    EXAMPLE("csv", "a,,y\n0,,0\n1,,\"1\n\n", "!line 3: a quotation mark is never closed"),
    EXAMPLE("csv", "a,b,y\n", "!no row of values"),
    EXAMPLE("csv", "a b y\n1 0 1\n", "-1--", .names = "a/b/y", .options.outputs = 1),
    EXAMPLE("csv", "A,,F\nT,,f\nF,,T\n", "10", .names = "A/F"),
    EXAMPLE("csv", "T,,F\n1,,0\n0,,1\n", "10", .names = "T/F"),
    EXAMPLE("csv", "T,,F\nF,,T\n", "10", .names = ""),
    EXAMPLE("csv", "```csv\na,,y\n0E+00,,1e-0\n```\n", "1-", .names = "a/y"),
    EXAMPLE("csv", "a,,y\nyes,,No\nno,,x\n", "-0"),
    EXAMPLE("csv", "a;;y\nWAHR;;FALSCH\n0,00;;1,00E+00\n", "10"),

    /* As NumPy saves them. */
    EXAMPLE("csv", "# a,y\n0,1\n1,0\n", "10", .names = "a/y", .options.outputs = 1),
    EXAMPLE("csv", "#a, y\n0,1\n1,0\n# end, at last\n", "10", .names = "a/y", .options.outputs = 1),
    EXAMPLE("csv", "\"# a\",\"y\"\n0,1\n", "1-", .names = "a/y", .options.outputs = 1),
    EXAMPLE("csv", "#CIN,COUT\n0,1\n", "1-", .names = "CIN/COUT", .options.outputs = 1),
    EXAMPLE("tsv", "# An inverter\n# x\ty\n0\t1\n", "1-", .names = "x/y", .options.outputs = 1),
    EXAMPLE("csv", "# one, two, three\n0,1\n", "1-", .names = "", .options.outputs = 1),
    EXAMPLE("csv", "# 1,1\n0,1\n#1,0\n", "1-", .names = "", .options.outputs = 1),
    EXAMPLE("csv", "'# a,,y\n0,,1\n", "1-", .names = "# a/y"),
    EXAMPLE("csv", "0.000e+00,1.000e+00\n1.000e+00,-0.000e+00\n", "10", .options.outputs = 1),
    EXAMPLE("csv", "5.0e-01,5.0e-01\n0.0,1.0\n", "!line 1, column 1: '5.0e-01'", .options.outputs = 1),
    EXAMPLE("csv", "# a y\n0.0e+00 1.0e+00\n", "1-", .names = "a/y", .options.outputs = 1),
    EXAMPLE("text", "# a y\n0.0e+00 1.0e+00\n", "1-", .names = "a/y", .options.outputs = 1),
    EXAMPLE("text", "0.0,1.0\n1.0,0.0\n", "10", .options.outputs = 1),
    EXAMPLE("text", "p q | y\nT F | T\n", "-1--", .names = "p/q/y"),
    EXAMPLE("text", "T | F\n1 | 0\n", "-0", .names = "T/F"),

    /* Comments in Latin-1. */
    EXAMPLE("truth", "# caf\xe9\n01 # \xa9\n", "10"),
    EXAMPLE("truth-hex", "# caf\xe9\n1\n", "1000"),
    EXAMPLE("bits", "0 1 # caf\xe9\n1 0\n", "10"),
    EXAMPLE("text", "# caf\xe9\na | y\n~~~\n0 | 1\n", "1-"),
    EXAMPLE("plu", "# caf\xe9\n.i 2\n.o 1\n12 10 4\n", "0100"),
    EXAMPLE("pla", "# caf\xe9\n.i 1 #\xe9\n.o 1\n.ilb #a #\xe9\n.ob y#1 # \xe9\n1 1#\xe9\n.e\n\xe9", "01",
            .names = "#a/y#1"),
    EXAMPLE("pla", ".i 1\n.o 1\n.ilb a#\xe9\n", "!line 3: byte 0xe9 is not UTF-8"),
    EXAMPLE("csv", "# caf\xe9, \"b, c\na,,y\n0,,1\n# \xe9;;;\n1,,0\n", "10", .names = "a/y"),
    EXAMPLE("csv", "\"a\n# b\",,y\n0,,1\n", "1-", .names = "a\n# b/y"),
    EXAMPLE("sbox", "/* caf\xe9 */ 1 0 // \xa9\n# \xff\n", "10"),

    EXAMPLE("sbox", "1 2\n3 0\n", "1010 0110"),
    EXAMPLE("sbox", "1 2 3 0", "1010 0110 0000", .options.outputs = 3),
    EXAMPLE("sbox", "1 2 3 0", "!needs 2 bits", .options.outputs = 1),
    EXAMPLE("sbox", "1 10", "!give --sbox-base 10 or 16"),
    EXAMPLE("sbox", "1 10", "10 01 00 01", .options.sbox_base = 10),
    EXAMPLE("sbox", "1 10", "10 00 00 00 01", .options.sbox_base = 16),
    EXAMPLE("sbox", "a 10", "00 10 00 10 01"),
    EXAMPLE("sbox", "a\n10", "!line 1: 'a' is not a decimal", .options.sbox_base = 10),
    EXAMPLE("sbox", "// S = 4\nuint8_t s[2] = {0x1, /* 7 */ 10,};", "10 01 00 01"),
    EXAMPLE("sbox", "S = [0x3, 0x1]  # from Python", "11 10"),
    EXAMPLE("sbox", "{01, 10}", "!--sbox-base"),
    EXAMPLE("sbox", "Small,63057142", "01011100 11001001 10011010"),
    EXAMPLE("sbox", "Small,0603000507010402", "01011100 11001001 10011010"),
    EXAMPLE("sbox", "Small,66057142", "!put blanks between"),
    EXAMPLE("sbox", "1 2 3", "!line 1: 3 entries"),
    EXAMPLE("sbox", "0b101 0B010 0b1_11 0b0", "1010 0110 1010"),
    EXAMPLE("sbox", "[0b101, 2, 0o7, 0x0]", "1010 0110 1010", .options.sbox_base = 16),
    EXAMPLE("sbox", "[0b1, 0b10, 0b12, 0]", "!line 1: '0b12' is not a"),
    EXAMPLE("sbox", "0b 0a", "10 11 00 11"),
    EXAMPLE("sbox", "0b01 000a", "10 01 00 01 00 00 00 00 10 10 00 10"),
    EXAMPLE("sbox", "101 010 111 000", "!put 0b before each"),
    EXAMPLE("sbox", "{0x5U, 2ul, 7_u8, 3'b000}", "1010 0110 1010"),
    EXAMPLE("sbox", "const S: [u8; 4] = [5, 2, 7, 0];", "1010 0110 1010"),
    EXAMPLE("sbox", "byte[] S = new byte[] {(byte) 0x5, (byte) 2, 7, 0};", "1010 0110 1010"),
    EXAMPLE("sbox", "import numpy as np\nS = np.array([5, 2, 7, 0], dtype=np.uint8)", "1010 0110 1010"),
    EXAMPLE("sbox", "S = SBox(1, 10)", "10 01 00 01"),
    EXAMPLE("sbox", "int s[2][2] = {{5, 2},\n{7, 0}};\nint f(int a, int b) { return s[a][b]; }",
            "1010 0110 1010"),
    EXAMPLE("sbox", "{{5, 2},\n{7, O}}", "!line 2: 'O' is not a number"),
    EXAMPLE("sbox", "{0: 1, 1: 0}", "!':' is not a number"),
    EXAMPLE("sbox", "5 2\n7 O\n", "!line 2: 'O' is not a number"),
    EXAMPLE("sbox", "5 2 7\nO\n", "!line 2: 'O' is not a number"),
    EXAMPLE("sbox", "My S-box 1\n5 2 7 0\n", "1010 0110 1010"),
    EXAMPLE("sbox", "F4,63057142", "01011100 11001001 10011010"),
    EXAMPLE("sbox", "3D S0\n", "!'S0' is not a number"),
    EXAMPLE("sbox", "Serpent 0, 63057142", "01011100 11001001 10011010"),
    EXAMPLE("sbox", "S = bytes.fromhex(\"0603000507010402\")", "01011100 11001001 10011010"),
    EXAMPLE("sbox", "F4,66057142", "!put blanks between"),
    EXAMPLE("sbox", "0x63057142", "!at which end"),
    EXAMPLE("sbox", "F4: 5 2 7 0", "1010 0110 1010"),
    EXAMPLE("sbox", "F4, 5, 2, 7, 0", "1010 0110 1010"),
    EXAMPLE("sbox", "A\n5 2 7 0", "1010 0110 1010"),
    EXAMPLE("sbox", "A 5 2 7 0", "!5 entries"),
    EXAMPLE("sbox", "F4 6 3 0 5 7 1 4", "!'F4' could be a name"),
    EXAMPLE("sbox", "x | 0 1 2 3\nS(x) | 5 2 7 0\n", "1010 0110 1010"),
    EXAMPLE("sbox", "0 1 2 3 4 5 6 7\n6 3 0 5 7 1 4 2", "01011100 11001001 10011010",
            .warning = "first row"),
    EXAMPLE("sbox", "0,1\n1,0\n2,0\n3,0\n4,0\n5,0\n6,0\n7,1\n", "10000001", .warning = "first column"),
    EXAMPLE("sbox", "1 0 2 3 4 5 6 7\n0 1 2 3 4 5 6 7",
            "1001010101010101 0011001100110011 0000111100001111", .warning = "read as one S-box"),
    EXAMPLE("sbox", "63057142\n01234576\n", "!line 2: the file holds more than one S-box"),
    EXAMPLE("sbox", "s = [1, 0]\nint t[2] = {0, 1};", "!give --top with one of 's', 't'"),
    EXAMPLE("sbox", "s = [1, 0]\nint t[2] = {0, 1};", "01", .options.top = "t"),
    EXAMPLE("sbox", "A1,01234576\nB2,63057142\n", "01011100 11001001 10011010", .options.top = "B2"),
    EXAMPLE("text", "6 3 0 5\n7 1 4 2\n", "!line 1: this is a list of S-box entries"),
    EXAMPLE("text", "Small,63057142\n", "!give --format sbox"),
    EXAMPLE("csv", "6,3,0,5,7,1,4,2\n", "!give --format sbox"),
    EXAMPLE("text", "00 0\n01 1\n10 1\n11 2\n", "!line 4: '2' is not a bit"),
};
/* clang-format on */

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(examples)];
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        tests[i] = (struct CMUnitTest){.name = examples[i].text,
                                       .test_func = check_example,
                                       .initial_state = (void *)&examples[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
