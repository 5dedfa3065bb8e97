"""verify, convert, info and devices."""
import os

from evogate_tool import ToolTest, main

# adder:1 with OR for the sum: on the row 1 + 1 it gives 3.
SLOPPY = """.model sloppy
.inputs a0 b0
.outputs s0 s1
.names a0 b0 s0
1- 1
-1 1
.names a0 b0 s1
11 1
.end
"""


class Verify(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("sloppy.blif", SLOPPY)

    def test_a_right_circuit(self):
        result = self.result("verify", "adder:8", "adder:8")
        self.assertEqual([result[key] for key in ("verified", "gates", "depth", "rows")],
                         [True, 37, 15, 65536])

    def test_a_wrong_circuit_gets_a_row_and_a_score(self):
        result = self.result("verify", "sloppy.blif", "adder:1", status=1)
        self.assertEqual(result["failing_row"],
                         {"row": 3, "inputs": "11", "expected": "01", "got": "11"})
        self.assertEqual(result["per_output"], [{"name": "s0", "bits": 4, "wrong_bits": 1},
                                                {"name": "s1", "bits": 4, "wrong_bits": 0}])
        self.assertEqual([result[key] for key in ("verified", "wce", "mae", "error_rate")],
                         [False, 1, 0.25, 0.25])
        text = self.evogate("verify", "sloppy.blif", "adder:1", status=1).stdout
        for part in "not verified", "a0=1 b0=1", "3 of 4 (75%)", "7 of 8 (87.5%)":
            self.assertIn(part, text)

    def test_control_characters_in_names_do_not_reach_the_terminal(self):
        rows = '"a\nb",c,,\x1b[2Js,t\n1,1,,0,1\n'
        self.assertIn("2: a_b, c\n", self.evogate("info", self.write("t.csv", rows)).stdout)
        text = self.evogate("verify", "sloppy.blif", "t.csv", status=1).stdout
        for part in "a_b=1 c=1", "  _[2Js\n":
            self.assertIn(part, text)
        self.assert_refused(["info", self.write("t.csv", rows + "1,1,,1,1\n")], "_[2Js")

    def test_bounds_hold_exactly(self):
        for options, status in [("--max-error wce=1", 0), ("--max-error wce=0", 1),
                                ("--max-error mae=0.25", 0), ("--max-error mae=0.249", 1),
                                ("--max-error rate=0.25", 0), ("--max-error rate=0.24", 1),
                                ("--max-error wce=1 --bit-order high", 1),
                                ("--max-error wce=1 --gates and,or", 0),
                                ("--max-error wce=1 --gates nand", 1)]:
            with self.subTest(options):
                self.evogate("verify", "sloppy.blif", "adder:1", *options.split(), status=status)
        self.evogate("verify", "adder:8", "adder:8", "--max-depth", 15)
        result = self.result("verify", "adder:8", "adder:8", "--max-depth", 14, status=1)
        self.assertIn("depth 15", result["reason"])

    def test_free_values_are_not_judged(self):
        self.evogate("verify", "sloppy.blif", self.write("free.truth", "-110\n1000\n"))

    def test_noisy_rows_need_a_rate(self):
        self.write("noisy.txt", "11 11\n11 11\n11 01\n00 00\n")
        self.evogate("verify", "sloppy.blif", "noisy.txt", status=2)
        result = self.result("verify", "sloppy.blif", "noisy.txt", "--max-error", "rate=0.25")
        self.assertEqual((result["rows"], result["wrong_rows"]), (4, 1))

    def test_ports_in_another_order_are_pointed_out(self):
        self.write("moved.blif", SLOPPY.replace(".outputs s0 s1", ".outputs s1 s0"))
        done = self.evogate("verify", "moved.blif", "adder:1", status=1)
        self.assertIn("matched by position", done.stderr)

    def test_what_cannot_be_compared(self):
        self.assert_refused(["verify", "sloppy.blif", "adder:2"], "2 inputs")
        self.assert_refused(["verify", self.write("t.truth", "0110\n"), "parity:2"], "is a table")


class ConvertAndInfo(ToolTest):
    def test_a_circuit_becomes_its_table(self):
        done = self.evogate("convert", "-", "-", "--format", "blif", "--output-format", "truth",
                            input=SLOPPY)
        self.assertEqual(done.stdout, "1110\n1000\n")

    def test_lowering(self):
        self.evogate("convert", "parity:4", "p.blif", "--gates", "aig")
        self.assertEqual(self.result("verify", "p.blif", "parity:4", "--gates", "aig")["gates"], 9)
        self.assertIn("evogate convert parity:4 p.blif --gates aig", self.read("p.blif"))

    def test_what_needs_a_search_says_so(self):
        self.write("t.truth", "0110\n")
        self.assert_refused(["convert", "t.truth", "t.blif"], "evogate run")
        self.assert_refused(["convert", "adder:2", "t.blif", "--gates", "nand"], "evogate run")
        self.assertEqual(os.listdir(), ["t.truth"])

    def test_free_rows_are_counted(self):
        self.write("t.truth", "--10\n-110\n")
        result = self.result("info", "t.truth")
        self.assertEqual([result[key] for key in ("kind", "rows", "free_rows", "free_values")],
                         ["table", 4, 1, 3])
        self.assertIn("1 of 4 rows are free", self.evogate("convert", "t.truth", "t.pla").stderr)
        self.assertEqual(self.evogate("convert", "t.truth", "t.pla", "--quiet").stderr, "")

    def test_gates_by_type_and_cost(self):
        result = self.result("info", "adder:8", "--cost", "xor=0.01")
        self.assertEqual((result["gate_types"], result["cost"]), ({"and": 22, "xor": 15}, 22.15))
        self.assertEqual(result["output_names"][0], "s0")


class Devices(ToolTest):
    def test_without_a_gpu_the_cause_is_named(self):
        result = self.result("devices", "--bench", "--threads", 1,
                             env={**os.environ, "CUDA_VISIBLE_DEVICES": ""})
        self.assertEqual(result["gpus"], [])
        self.assertRegex(result["no_gpu_reason"], "CUDA|driver|GPU")
        self.assertEqual(result["cpu"]["threads"], 1)
        self.assertGreater(result["cpu"]["moves_per_second"], 0)
        self.assertGreater(result["cpu"]["copy_bytes_per_second"], 0)


main()
