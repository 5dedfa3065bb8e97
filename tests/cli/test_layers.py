"""scripts/check-layers, on small made-up projects."""
import os
import sys

from evogate_tool import SOURCE, ToolTest, main


def includes(*headers):
    return "".join(f'#include "{header}"\n' for header in headers)


class Layers(ToolTest):
    def faults(self, files, status=1):
        for name, text in files.items():
            os.makedirs(os.path.dirname(name), exist_ok=True)
            self.write(name, text)
        return self.call(sys.executable, SOURCE / "scripts/check-layers", ".",
                         status=status).stderr.splitlines()

    def test_a_sound_project_passes(self):
        self.assertEqual(self.faults({
            "src/core/a.h": "", "kernels/device.h": includes("core/a.h"),
            "src/core/a.c": includes("core/a.h") + '/* exit(1)\n stderr */ f(\'"\', "puts(x)");\n'
                            "snprintf(text); fprintf(file); run->signal(1); // stdout\n",
            "mpi/b.c": includes("kernels/device.h"),
            "src/cli/main.c": includes("core/a.h", "cli/generated.h") + "exit(puts(s));",
        }, status=0), [])

    def test_includes_that_point_the_wrong_way(self):
        faults = self.faults({
            "kernels/backend.h": "", "src/run/run.h": "", "io/a.h": "",
            "mpi/a.c": "\n" + includes("kernels/backend.h"), "io/b.c": includes("run/run.h"),
            "src/search/c.c": includes("../../io/a.h")})
        self.assertEqual([fault.split(",")[0] for fault in faults],
                         ["io/b.c:1: includes src/run/run.h",
                          "mpi/a.c:2: includes kernels/backend.h",
                          "src/search/c.c:1: includes io/a.h"])

    def test_a_circle_through_source_files_is_shown_once(self):
        self.assertEqual(self.faults({
            "io/a.h": "", "io/a.c": includes("io/a.h", "io/b.h"), "io/b.h": includes("c.h"),
            "io/c.h": "", "io/c.cu": includes("io/a.h"), "io/outside.c": includes("io/a.h"),
        }), ["a circle of modules:", "    io/a.c:2: includes io/b.h",
             "    io/b.h:1: includes io/c.h", "    io/c.cu:1: includes io/a.h"])

    def test_calls_that_belong_to_the_command_line(self):
        faults = self.faults({"src/run/a.c": '/*\n*/ printf("x");\nfputs(s, stderr); exit (1);\n'
                                             "sigaction(n, a, 0);\nMPI_Barrier(MPI_COMM_WORLD);"})
        self.assertEqual([fault.split(",")[0].removeprefix("src/run/a.c:") for fault in faults],
                         ["2: uses printf", "3: uses stderr", "3: uses exit", "4: uses sigaction",
                          "5: uses MPI_COMM_WORLD"])

    def test_a_folder_with_no_place_and_an_empty_project(self):
        self.assertIn("no sources", self.faults({})[0])
        self.assertIn("not in MAY_INCLUDE", self.faults({"src/new/a.c": ""})[0])


main()
