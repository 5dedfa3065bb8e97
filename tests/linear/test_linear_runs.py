"""Which runs take the linear method, and that their files are right and repeat."""
import shlex
import shutil

import h5py

from cipher_files import slp_depth, slp_gates
from evogate_tool import SOURCE, main
from launching import RunCase, best_lines
from matrices import matrix_text, random_matrix, rows_of_slp

QUICK = ["--device", "cpu", "--islands", 3, "--population", 2, "--threads", 1,
         "--tune", "linear_work=1,linear_cycle=2"]
SAVING = ["--checkpoint", "run.h5"]
WIDE = random_matrix(1, 10, 30)
AFFINE = ("Inputs: x0:x2\nOutputs: y0:y4\nbegin SLP\nXNOR y0 x0 x1\nXOR y1 x0 x1\nXOR t x1 x2\n"
          "XNOR y2 t x0\nNOT y3 x2\nEQUAL y4 1\nend SLP\n")


class LinearRuns(RunCase):
    def setUp(self) -> None:
        super().setUp()
        self.write("wide.matrix", matrix_text(WIDE, 30))
        self.write("narrow.matrix", matrix_text(random_matrix(2, 5, 5), 5))
        self.write("affine.slp", AFFINE)

    def search(self, *words: object, epochs: int = 4, output: str = "best.slp", **how) -> dict:
        return self.outcome(*words, *QUICK, "--epochs", epochs, "-o", output, **how)

    def test_the_method_follows_the_function_and_the_options(self) -> None:
        self.write("wrong.matrix", matrix_text(random_matrix(3, 5, 5), 5))
        self.write("too_wide.matrix", matrix_text(random_matrix(4, 2, 129), 129))
        for method, *words in (("linear", "narrow.matrix"),
                               ("linear", "affine.slp", "--gates", "xor,xnor"),
                               ("table", "affine.slp", "--gates", "xor,not"),
                               ("table", "narrow.matrix", "--gates", "aig"),
                               ("table", "narrow.matrix", "--start", "nothing"),
                               ("table", "narrow.matrix", "--from", "wrong.matrix"),
                               ("table", "parity:5"),
                               ("netlist", "wide.matrix", "--gates", "aig"),
                               ("netlist", "wide.matrix", "--method", "netlist"),
                               ("netlist", "too_wide.matrix")):
            with self.subTest(words):
                self.assertEqual(self.search(*words, epochs=0)["method"], method)

    def test_what_it_cannot_take_is_refused(self) -> None:
        self.write("other.matrix", matrix_text([WIDE[0] ^ 1, *WIDE[1:]], 30))
        for words, cause in ((["adder:2", "--method", "linear"], "gates other than XOR"),
                             (["present", "--method", "linear"], "is a table"),
                             (["wide.matrix", "--method", "linear", "--gates", "aig"], "gate set"),
                             (["wide.matrix", "--max-depth", 3], "no circuit has depth 3"),
                             (["wide.matrix", "--from", "other.matrix"], "differs")):
            with self.subTest(words):
                self.assert_refused(["run", *words, "--device", "cpu"], cause)

    def test_an_affine_map_in_each_gate_set(self) -> None:
        for gates, count in ("xor,xnor", 4), ("xor,not", 5), ("xor", 5), ("xnor", 5), ("xaig", 2):
            with self.subTest(gates):
                result = self.search("affine.slp", "--gates", gates, "--method", "linear")
                self.assertEqual(rows_of_slp(self.read("best.slp")), [~3, 3, ~7, ~4, ~0])
                self.assertLessEqual(result["gates"], count)
                self.evogate("verify", "best.slp", "affine.slp", "--gates", gates)

    def test_the_least_depth(self) -> None:
        result = self.search("wide.matrix", "--gates", "xor", "--max-depth", "input", epochs=40)
        self.assertEqual(rows_of_slp(self.read("best.slp")), WIDE)
        self.assertEqual(slp_depth(self.read("best.slp")), 5)
        self.assertEqual(len(slp_gates(self.read("best.slp"))), result["gates"])
        self.assertLess(result["gates"], 0.75 * result["input_gates"])

    def test_no_result_is_worse_than_the_given_circuit(self) -> None:
        good = self.search("wide.matrix", epochs=40, output="good.slp")["gates"]
        self.assertGreater(self.search("wide.matrix", epochs=1)["gates"], good)
        for words in ["good.slp"], ["wide.matrix", "--from", "good.slp", "--start", "circuit"]:
            self.assertLessEqual(self.search(*words, epochs=1)["gates"], good)

    def test_verify_shows_where_two_maps_differ(self) -> None:
        self.write("other.matrix", matrix_text([*WIDE[:9], WIDE[9] ^ 4], 30))
        example = self.result("verify", "other.matrix", "wide.matrix", status=1)["counterexample"]
        self.assertEqual((example["output"], example["inputs"]), (9, "001" + "0" * 27))

    def test_resumed_on_other_ranks_and_repeated(self) -> None:
        unbroken = self.search("wide.matrix", "--log", "a.jsonl", epochs=9, output="a.slp")
        for epochs, ranks in (0, None), (1, None), (4, 4), (5, None), (9, None):
            broken = self.search("wide.matrix", "--log", "b.jsonl", *SAVING, epochs=epochs,
                                 output="b.slp", ranks=ranks)
        self.assertEqual(best_lines("a.jsonl"), best_lines("b.jsonl"))
        self.assertEqual(broken["moves"], unbroken["moves"])
        self.evogate(*shlex.split(unbroken["command"])[1:], "--device", "cpu", "-o", "c.slp")
        self.assert_same_file("a.slp", "b.slp")
        self.assert_same_file("a.slp", "c.slp")
        self.evogate("report", "run.h5", "-o", "run.html")
        self.assertIn("on the basis rows", self.read("run.html"))
        self.assert_refused(["run", "wide.matrix", *SAVING, "--method", "netlist"], "linear there")

    def test_a_stored_checkpoint_resumes_even_if_its_search_is_unknown(self) -> None:
        for shift in 0, 100:
            shutil.copy(SOURCE / "tests/fixtures/linear-v2.h5", "run.h5")
            saved = self.result("info", "run.h5")
            with h5py.File("run.h5", "r+") as file:
                state = file["search/shared"]
                state[0] += shift
                state.attrs.modify("byte_sum", state.attrs["byte_sum"] + shift)
            done = self.evolve(SOURCE / "tests/fixtures/linear-v2.matrix", *SAVING, "--device",
                               "cpu", "--epochs", 5, "-o", "best.slp")
            self.assertEqual("another version of the search" in done.stderr, shift > 0)
            resumed = self.result("info", "run.h5")
            self.assertEqual((saved["epochs"], resumed["epochs"]), (3, 5))
            self.assertLessEqual(resumed["gates"], saved["gates"])


main()
