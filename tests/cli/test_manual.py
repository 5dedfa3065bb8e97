"""--help, the man page, the completion and docs/commands.md tell the same story."""
import re
import shlex

from evogate_tool import BUILD, SOURCE, ToolTest, main

COMMANDS = ["run", "batch", "verify", "convert", "info", "devices", "report"]


class Manual(ToolTest):
    def options_of(self, command):
        return re.findall(r"^  (?:-\w, )?(--[a-z-]+)", self.evogate(command, "--help").stdout, re.M)

    def complete(self, *words):
        script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
                  '_evogate evogate "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"')
        return self.call("bash", "-c", script, BUILD / "evogate.bash", "evogate",
                         *words).stdout.split()

    def test_every_example_parses(self):
        for command in COMMANDS:
            text = self.evogate("help", command).stdout
            examples = re.findall(r"^  evogate (.*)", text, re.M)
            self.assertGreaterEqual(len(examples), 2)
            for example in examples:
                self.assertEqual(self.evogate(*shlex.split(example), "--help").stdout, text)

    def test_every_option_is_everywhere(self):
        page = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbou", BUILD / "evogate.1")
        self.assertEqual(page.stderr, "")
        docs = self.read(SOURCE / "docs/commands.md")
        for command in COMMANDS:
            options = self.options_of(command)
            self.assertEqual(self.complete(command, "--"), options)
            for option in options:
                self.assertIn(option, page.stdout)
                self.assertRegex(docs, option + "[ `]")

    def test_completion_knows_commands_and_values(self):
        self.assertEqual(self.complete("r"), ["run", "report"])
        self.assertEqual(self.complete("run", "--device", "c"), ["cuda", "cpu"])
        self.assertEqual(self.complete("run", "--device", "=", "a"), ["auto"])
        self.assertEqual(self.complete("info", "--format", "bl"), ["blif"])
        self.assertEqual(self.complete("run", "--from", ""), [])

    def test_version_lists_the_features(self):
        self.assertRegex(self.evogate("--version").stdout,
                         r"^evogate \d+\.\d+\.\d+\nCUDA: .+\nNCCL: (yes|no)\nMPI: (\d.*|no)\n"
                         r"HDF5: \d")


main("groff")
