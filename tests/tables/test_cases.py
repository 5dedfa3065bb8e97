"""Every file in tests/cases converts to its .expect, or is refused for the cause in its .refuse."""
import os

from evogate_tool import SOURCE, ToolTest, main

CASES = SOURCE / "tests" / "cases"
ANSWERS = (".expect", ".refuse", ".with_1_output")

# Our words for each cause.
CAUSES = {
    "aag_latch": ["latch", "combinational"],
    "bench_flip_flops": ["line 3", "flip-flops", "combinational"],
    "blif_clocked_cells": ["line 5", "flip-flops", "combinational"],
    "blif_dash_output": ["line 6", "must end in 0 or 1", ".exdc"],
    "blif_latch": ["line 4", "latch", "combinational"],
    "blif_two_outputs": ["line 5", "several output values", "a .names for each"],
    "blif_undriven": ["'z'", "no driver"],
    "blif_unknown_cell": ["line 4", "VENDOR_NAND", "flatten"],
    "csv_cover_overlap": ["conflict", "input 110", "line 2", "line 3"],
    "csv_numpy_floats": ["cannot tell inputs from outputs", "--outputs"],
    "pla_fr_conflict": ["conflict", "input 110", "1 on line 4", "0 on line 5"],
    "sbox_several": ["line 2", "more than one S-box", "keep one"],
    "truth_bad_length": ["line 1", "length 7", "power of two"],
    "tsv_no_divider": ["cannot tell inputs from outputs", "--outputs"],
    "txt_holds_sbox": ["S-box entries", "--format sbox"],
    "v_advice_wrong_top": ["line 4", "'+'", "-top tally"],
    "v_behavioural": ["line 3", "behavioural", "structural", "dffunmap"],
    "v_clocked_cells": ["line 10", "flip-flops", "combinational"],
    "v_library_cells": ["line 4", "'nor2' is not defined", "append its definition"],
}


class Cases(ToolTest):
    def each(self, answer):
        files = [path for path in sorted(CASES.iterdir())
                 if path.suffix not in ANSWERS and path.with_suffix(answer).exists()]
        self.assertEqual(len(files), len(list(CASES.glob("*" + answer))))
        self.assertTrue(files)
        return files

    def check_conversions(self, answer, *options):
        for path in self.each(answer):
            with self.subTest(path.name):
                self.evogate("convert", path, "out.truth", *options)
                self.assertEqual(self.read("out.truth"), self.read(path.with_suffix(answer)))

    def test_conversions(self):
        self.check_conversions(".expect")

    def test_conversions_with_an_option(self):
        self.check_conversions(".with_1_output", "--outputs", 1)

    def test_refusals_name_the_cause_and_write_nothing(self):
        for path in self.each(".refuse"):
            with self.subTest(path.name):
                self.assert_refused(["convert", path, "out.truth"], path.name, *CAUSES[path.stem])
                self.assertEqual(os.listdir(), [])


main()
