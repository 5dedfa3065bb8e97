"""The package, from the source tree and on the build's library."""
import locale
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import xml.dom.minidom
from pathlib import Path

import numpy as np

from evogate_tool import SOURCE, ToolTest, main

sys.path.insert(0, str(SOURCE / "bindings/python"))
import evogate  # noqa: E402

SMALL = {"device": "cpu", "threads": 1, "islands": 2}
QUICK = {**SMALL, "epochs": 3}
BITS = np.arange(8)[:, None] >> np.arange(3) & 1
FULL_ADDER = np.stack([BITS.sum(axis=1) & 1, BITS.sum(axis=1) >> 1], axis=1)


def gates_on_two_threads():
    return evogate.run("adder:2", **{**QUICK, "threads": 2}).gates


class Specs(ToolTest):
    def test_a_seed_gives_the_circuit_of_the_command(self):
        for spec, options in (("multiplier:3", {"gates": "aig", "max-depth": 12}),
                              ("adder:20", {"method": "netlist"}),
                              ("parity:30", {"method": "linear"}), ("adder:2", {"gates": "lut3"})):
            options = {"seed": 5, **QUICK, **options}
            circuit = evogate.run(spec, **options)
            printed = self.result("run", spec, *(f"--{key}={options[key]}" for key in options))
            self.assertEqual(circuit.to_text(), printed["circuit"])
            self.assertEqual(set(circuit.facts) ^ set(printed),
                             {"circuit", "inputs", "outputs", "input_names", "output_names"})

    def test_every_form_of_a_table_is_the_same_table(self):
        self.write("table.truth", "10010110\n11101000\n")
        forms = [Path("table.truth"), FULL_ADDER, FULL_ADDER.astype(bool), FULL_ADDER.tolist(),
                 FULL_ADDER.astype(float), np.asfortranarray(FULL_ADDER.astype(np.uint8)),
                 evogate.Rows(BITS[::-1], FULL_ADDER[::-1]),
                 evogate.Function(lambda x: bin(x).count("1"), 3, 2),
                 evogate.Function(lambda x: bin(x).count("1"), np.uint8(3), np.int64(2)),
                 evogate.Text(self.read("table.truth"), "truth"),
                 evogate.Text(bytearray(b"96\ne8\n"), "truth-hex")]
        texts = {evogate.run(form, **QUICK).to_text().split(".model")[1] for form in forms}
        self.assertEqual(len(texts), 1)

    def test_a_function_and_the_order_of_its_bits(self):
        circuit = evogate.run(lambda x: 3 * x + 1, inputs=4, outputs=6, **QUICK)
        numbers = np.arange(16).reshape(2, 8)
        np.testing.assert_array_equal(circuit(numbers, packed=True), 3 * numbers + 1)
        self.assertEqual(circuit(5, packed=True), 16)
        self.assertEqual(circuit([1, 0, 0, 0]).tolist(), [0, 0, 1, 0, 0, 0])

    def test_free_values_are_used(self):
        for form in ([0, 1, 0, evogate.FREE], np.ma.array([0, 1, 0, 0], mask=[0, 0, 0, 1]),
                     evogate.Function(lambda x: None if x == 3 else x == 1, 2, 1)):
            self.assertEqual(evogate.run(form, **QUICK).gates, 0)
        with self.assertWarnsRegex(evogate.EvogateWarning, "rows not listed") as warned:
            evogate.run(evogate.Rows(BITS[:5], FULL_ADDER[:5]), **QUICK)
        self.assertEqual(warned.filename, __file__)

    def test_options_as_python_values(self):
        circuit = evogate.run("adder:2", from_="adder:2", gates=["and", "xor", "or"], time=None,
                              cost={"xor": 0.00001 * 1000}, keep_names=True,
                              output=[Path("a.v"), "a.blif"], **QUICK)
        self.assertIn("--gates and,xor,or --cost xor=0.01", circuit.facts["command"])
        self.assertEqual(self.read("a.v"), circuit.to_text("verilog"))

    def test_a_text_is_no_file(self):
        text = evogate.run("adder:2", gates={"xor", "and"}, **QUICK).to_text("verilog")
        for form in ("verilog", "v"):
            evogate.run(evogate.Text(text, form), output=b"table.v", **QUICK)
            self.evogate("verify", "table.v", "adder:2")

    def test_mistakes_are_exceptions_that_name_the_cause(self):
        for spec, options, cause in [
                ("absent.pla", {}, "cannot read 'absent.pla'"),
                ("adder:2", {"tiem": 1}, "no option 'tiem'"),
                ("adder:2", {"gates": "a\0"}, "NUL"),
                ("adder:2", {"inputs": 4}, "only for a function"),
                ([0, 1, 1], {}, "not a power of two"),
                ([0, 1, 2, 3], {}, "row 2 holds 2"),
                (np.array([0, 255], dtype=np.uint8), {}, "row 1 holds 255"),
                ([1, -1, -1, 1], {}, "give array > 0"),
                ([0, np.nan], {}, "row 1 holds nan"),
                (["0", "1"], {}, "array of numbers"),
                (evogate.Rows(BITS, FULL_ADDER[:4]), {}, "8 rows of inputs, and 4"),
                (abs, {"inputs": 2}, "inputs= and outputs="),
                (abs, {"inputs": 2, "outputs": 1}, "gives 2 for 2"),
                (lambda x: -x, {"inputs": 2, "outputs": 4}, "gives -1 for 1"),
                (lambda x: x / 2, {"inputs": 2, "outputs": 4}, "not an integer")]:
            with self.subTest(cause), self.assertRaises(evogate.InputError) as raised:
                evogate.run(spec, **options, **QUICK)
            self.assertIn(cause, str(raised.exception))
        with self.assertRaisesRegex(evogate.Error, "no circuit met the goal"):
            evogate.run("adder:4", max_depth=1, **QUICK)


class Circuits(ToolTest):
    def test_it_is_called_on_arrays_of_any_shape(self):
        circuit = evogate.run(FULL_ADDER, gates="lut3", **QUICK)
        self.assertEqual((circuit.inputs, circuit.outputs, circuit.gates), (3, 2, 2))
        rows = np.random.default_rng(1).integers(8, size=(3, 67))
        np.testing.assert_array_equal(circuit(BITS[rows]), FULL_ADDER[rows])
        self.assertEqual(circuit(BITS[:0]).shape, (0, 2))
        for values, packed in (([0, 1], False), ([0, 1, 2], False), (8, True), (-1, True),
                               (list("011"), False), ([1.0], True)):
            self.assertRaises(evogate.InputError, circuit, values, packed=packed)
        parity = evogate.run("parity:64", **QUICK)
        self.assertEqual(parity([1, 2**63 + 1, 2**64 - 2], packed=True).tolist(), [1, 0, 1])

    def test_names_stay_text_in_a_drawing(self):
        names = ["<script>", "&'\"]]><!--", "é\x01\uffff"]
        nets = " ".join(names)
        circuit = evogate.run(evogate.Text(f".model m\n.inputs {nets}\n.outputs y\n"
                                           f".names {nets} y\n111 1\n.end\n", "blif"), **QUICK)
        labels = xml.dom.minidom.parseString(circuit._repr_svg_()).getElementsByTagName("text")
        self.assertEqual({label.firstChild.data.strip() for label in labels},
                         {*names[:2], "é_", "y"})

    def test_it_lasts_while_python_exits(self):
        script = ("import atexit; atexit.register(lambda: circuit.save('last.v')); import evogate; "
                  "circuit = evogate.run('adder:2', epochs=0, device='cpu')")
        self.call(sys.executable, "-c", script,
                  env={**os.environ, "PYTHONPATH": str(SOURCE / "bindings/python")})
        self.evogate("verify", "last.v", "adder:2")

    def test_it_is_saved_and_drawn(self):
        circuit = evogate.run("adder:2", **QUICK)
        for name in ("a.v", "a.aig", "a.bench"):
            circuit.save(Path(name))
            self.evogate("verify", name, "adder:2")
        circuit.save("table", format="pla")
        self.evogate("verify", "a.v", "table", "--format", "pla")
        self.assertEqual(circuit.to_bytes("aig"), Path("a.aig").read_bytes())
        drawing = xml.dom.minidom.parseString(circuit._repr_svg_())
        self.assertEqual(drawing.documentElement.tagName, "svg")
        self.assertRaises(evogate.Error, circuit.save, "absent/a.v")
        self.assertRaises(evogate.InputError, circuit.to_text, "aig")
        self.assertRaises(TypeError, pickle.dumps, circuit)
        self.assertRaises(TypeError, evogate.Circuit, "a.v")


class Control(ToolTest):
    def test_progress_ends_the_search_while_another_thread_runs(self):
        seen, heard = [], threading.Event()
        other = threading.Thread(target=lambda: heard.wait() and seen.append("other"))
        other.start()

        def progress(now):
            if now.gates:
                heard.set()
            return not seen

        circuit = evogate.run("multiplier:3", time="1h", progress=progress, **SMALL)
        self.assertEqual(circuit.facts["stop"], "interrupt")

    def test_ctrl_c_and_exceptions_end_it_and_keep_the_best(self):
        def press_soon(now):
            if now.epochs and not timer.ident:
                timer.start()

        timer = threading.Timer(0.03, os.kill, (os.getpid(), signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for kind, progress in ((KeyboardInterrupt, press_soon),
                               (ZeroDivisionError, lambda now: 1 / (not now.epochs))):
            with self.assertRaises(kind) as raised:
                evogate.run("multiplier:3", time="1h", progress=progress, **SMALL)
            self.assertEqual(raised.exception.circuit(7 << 3 | 6, packed=True), 42)
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)

    def test_a_forked_child_can_search_after_its_parent(self):
        expected = gates_on_two_threads()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(gates_on_two_threads).get(timeout=120), expected)

    def test_a_locale_with_decimal_commas_changes_nothing(self):
        made = subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", "./de"],
                              capture_output=True)
        if made.returncode:
            self.skipTest("the locales package is not installed")
        os.environ["LOCPATH"] = os.getcwd()
        self.addCleanup(os.environ.pop, "LOCPATH")
        self.addCleanup(locale.setlocale, locale.LC_NUMERIC, "C")
        locale.setlocale(locale.LC_NUMERIC, "de")
        options = {**QUICK, "threads": 2, "cost": "xor=0.5"}
        for circuit in (evogate.run("parity:2", **options), *evogate.batch(["parity:2"] * 8,
                                                                           **options)):
            self.assertEqual(circuit.cost, 0.5)


class Batches(ToolTest):
    def test_each_gets_its_circuit_or_its_error(self):
        tables = np.random.default_rng(1).integers(2, size=(5, 16))
        *circuits, absent, odd, last = evogate.batch([*tables, "absent.pla", [0, 2], "parity:2"],
                                                     **QUICK)
        for table, circuit in zip(tables, circuits):
            np.testing.assert_array_equal(circuit(np.arange(16), packed=True), table)
        self.assertIsInstance(absent, evogate.InputError)
        self.assertIsInstance(odd, evogate.InputError)
        self.assertEqual(last.gates, 1)
        self.assertEqual(evogate.batch([]), [])

    def test_a_folder_keeps_what_is_done(self):
        specs = {"sum": FULL_ADDER[:, 0], "carry": FULL_ADDER[:, 1]}
        first = evogate.batch(specs, output="out", **QUICK)
        self.assertEqual(sorted(os.listdir("out")), ["carry.blif", "results.jsonl", "sum.blif"])
        again = evogate.batch(specs, output="out", **QUICK)
        self.assertEqual(first[1].facts["seconds"], again[1].facts["seconds"])
        np.testing.assert_array_equal(again[1](BITS)[:, 0], FULL_ADDER[:, 1])

    def test_progress_ends_it(self):
        results = evogate.batch(["parity:2", "multiplier:3"], time="1h", **SMALL,
                                progress=lambda now: not now.solved)
        self.assertEqual((results[0].gates, results[1]), (1, None))


main()
