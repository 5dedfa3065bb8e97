"""The command line itself: mistakes, --config, and what happens when the output is lost."""
import json
import os

from evogate_tool import ToolTest, main


class Mistakes(ToolTest):
    def test_each_names_its_cause(self):
        for line, cause in [
            ("", "no command"),
            ("verfiy", "did you mean 'verify'"),
            ("--verison", "did you mean '--version'"),
            ("zzz", "see 'evogate --help'"),
            ("run adder:2 --islnads 4", "did you mean --islands"),
            ("run adder:2 --max_depth=4", "did you mean --max-depth"),
            ("run adder:2 --depth 4", "did you mean --max-depth"),
            ("run adder:2 --isl 4", "did you mean --islands"),
            ("run adder:2 -seed 4", "did you mean --seed"),
            ("run adder:2 -outputs 4", "did you mean --outputs"),
            ("run adder:2 -z", "unknown option -z"),
            ("info adder:2 --seed 4", "not an option of 'evogate info'"),
            ("run adder:2 --seed", "--seed needs a value"),
            ("run adder:2 -o", "--output needs a value"),
            ("run adder:2 --checkpoint --json", "--checkpoint needs a value"),
            ("run adder:2 --seed -1", "'-1' is not a whole number"),
            ("run adder:2 --seed 18446744073709551616", "not a whole number"),
            ("run adder:2 --islands 0", "from 1 to"),
            ("run adder:2 --device gpu", "auto|cuda|cpu"),
            ("run adder:2 --time 5x", "not a duration"),
            ("run adder:2 out.v", "follows -o"),
            ("convert adder:2 -o out.v", "convert IN OUT"),
            ("run adder", "the built-ins are adder:N"),
            ("run adder:13 --method table", "'adder:13' has 26 and 14"),
            ("verify adder:2 adder:13", "specification has 26"),
            ("verify adder:2", "SPEC is missing"),
        ]:
            with self.subTest(line):
                self.assert_refused(line.split(), cause)

    def test_only_the_first_rank_tells(self):
        for rank, lines in ("0", 1), ("3", 0):
            done = self.evogate("run", "--sed", status=2, env={**os.environ, "PMIX_RANK": rank})
            self.assertEqual(len(done.stderr.splitlines()), lines)

    def test_options_and_operands_come_in_any_order(self):
        self.write("-x.truth", "0110\n")
        self.assertIn('"rows": 4', self.evogate("info", "--json", "--", "-x.truth").stdout)
        self.assertIn('"rows": 4', self.evogate("info", "./-x.truth", "-q", "--json").stdout)

    def test_convert_repeats_by_the_command_in_its_comment(self):
        text = self.evogate("convert", "adder:2", "-", "--output-format", "blif").stdout
        self.assertEqual(self.evogate(*text.splitlines()[1].split()[2:]).stdout, text)


class JsonErrors(ToolTest):
    def test_an_error_is_the_one_object_on_stdout(self):
        self.write("json.ini", "json = true\n")
        for line, cause in [("run absent.pla --json", "absent.pla"),
                            ("run adder:2 --sead 1 --json", "did you mean --seed"),
                            ("rnu --json", "unknown command"),
                            ('verify a"b.blif adder:2 --json', 'a"b.blif'),
                            ("info absent.pla --config json.ini", "absent.pla")]:
            with self.subTest(line):
                done = self.evogate(*line.split(), status=2)
                said = json.loads(done.stdout)
                self.assertEqual(said["status"], 2)
                self.assertIn(cause, said["error"])
                self.assertEqual(done.stderr, f"evogate: error: {said['error']}\n")

    def test_a_failed_search_has_the_error_in_its_result(self):
        said = self.result("run", "adder:4", "--max-depth", 1, "--epochs", 1, "--device", "cpu",
                           status=1)
        self.assertEqual((said["verified"], said["status"]), (False, 1))
        self.assertIn("no circuit met the goal", said["error"])


class Config(ToolTest):
    def gates(self, config, *words):
        return self.result("info", "parity:3", "--config", self.write("c.ini", config),
                           *words)["gates"]

    def test_as_people_type_it(self):
        for config in ["gates = aig", "\ufeffgates=aig\r\n", "# x\n\nseed = 3\n   Gates: aig ; y\n",
                       "gates = 'aig'  # y\n", "--gates = aig # y\n", "max_depth=9\ngates=aig",
                       "#" + "x" * 500 + "\ngates = aig", "\xa0gates =\xa0aig"]:
            with self.subTest(config):
                self.assertEqual(self.gates(config), 6)

    def test_a_comment_may_hold_any_bytes(self):
        for config in [b"# gr\xf6\xdfe\ngates = aig", b"  ; \xe9\0\r\ngates = aig",
                       b"gates = aig # \xe9", b"gates = aig\t; \xe9", b"gates = 'aig'# \xe9",
                       b"[info] # \xe9\ngates = aig", b"gates = aig # " + b"\xe9" * 500]:
            with self.subTest(config):
                self.assertEqual(self.gates(config), 6)

    def test_a_hash_in_a_value_starts_no_comment(self):
        config = self.write("c.ini",
                            "output = 'a #1.blif' # x\noutput = b#2.blif\noutput = #3.blif")
        self.evogate("run", "adder:1", "--epochs", 0, "--device", "cpu", "--config", config)
        self.assertCountEqual(os.listdir(), ["c.ini", "a #1.blif", "b#2.blif", "#3.blif"])

    def test_the_nearest_setting_wins(self):
        self.assertEqual(self.gates("gates = aig", "--gates", "xaig"), 2)
        self.assertEqual(self.gates("gates = xaig\n[info]\ngates = aig"), 6)
        self.assertEqual(self.gates("[run]\ngates = aig"), 2)

    def test_faults_name_the_line(self):
        for config, cause in [("\nsead = 1", "did you mean --seed"),
                              ("\nseed = x", "not a whole number"),
                              ("\njust words", "name = value"),
                              (b"\nlog = 'a #\xe9'", "0xe9 is not UTF-8"),
                              ("[rum]\nseed = 1", "did you mean 'run'"),
                              ("\nconfig = c.ini", "command line"),
                              ("\nlog = " + "x" * 300, "longer than")]:
            with self.subTest(config):
                self.assert_refused(["info", "adder:1", "--config", self.write("c.ini", config)],
                                    "c.ini: line 2", cause)
        self.assert_refused(["info", "adder:1", "--config", "absent"],
                            "error: --config: cannot read 'absent'")


class LostOutput(ToolTest):
    def test_a_full_disk_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = self.evogate("info", "adder:2", stdout=full, status=1)
        self.assertIn("No space left", done.stderr)

    def test_a_closed_pipe_fails_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.assertEqual(self.evogate("--help", stdout=writer, status=1).stderr, "")
        os.close(writer)

    def test_a_size_limit_keeps_the_old_file(self):
        self.write("t.truth", "01\n")
        done = self.call("bash", "-c", 'ulimit -f 1; exec "$EVOGATE" convert adder:8 t.truth',
                         status=1)
        self.assertIn("File too large", done.stderr)
        self.assertEqual((os.listdir(), self.read("t.truth")), (["t.truth"], "01\n"))


main()
