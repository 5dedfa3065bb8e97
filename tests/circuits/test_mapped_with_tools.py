"""Other tools take our LUTs and library cells as we do, and we take theirs."""
import json
import os
import random
import re
import shutil
import unittest

from evogate_tool import ABC, SOURCE, ToolTest, main

SMALL = SOURCE / "tests/circuits/libraries"
OSU = "/usr/share/qflow/tech/osu018/osu018_stdcells.lib"
STRICT = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-o", "main", "main.c"]
INPUTS, OUTPUTS, CELLS = 6, 12, 30


def random_luts(width):
    """The BLIF, and each output's 64 rows as a number. Some outputs are constants or wires."""
    draw = random.Random(width)
    values = {f"x{k}": [row >> k & 1 for row in range(64)] for k in range(INPUTS)}
    outputs = [f"y{k}" for k in range(OUTPUTS)]
    lines = [".model luts", ".inputs " + " ".join(values), ".outputs " + " ".join(outputs)]

    def add(name, nets, table):
        lines.append(" ".join([".names", *nets, name]))
        lines.extend("".join(str(entry >> k & 1) for k in range(len(nets))) + " 1"
                     for entry in range(1 << len(nets)) if table >> entry & 1)
        values[name] = [table >> sum(values[net][row] << k for k, net in enumerate(nets)) & 1
                        for row in range(64)]

    for name in [f"t{k}" for k in range(CELLS)] + outputs[4:]:
        nets = draw.sample(list(values), draw.choice([2, width, width]))
        add(name, nets, draw.randrange(1, 1 << (1 << len(nets))))
    for name, nets, table in zip(outputs, [[], [], ["x1"], ["y5"]], [0, 1, 2, 2]):
        add(name, nets, table)
    return ("\n".join(lines + [".end\n"]),
            [sum(bit << row for row, bit in enumerate(values[name])) for name in outputs])


class Mapped(ToolTest):
    def abc(self, script):
        return self.call(ABC, "-q", script).stdout

    def assert_same(self, first, second, before=""):
        said = self.abc(f"{before}read {first}; strash; cec -n {second}")
        self.assertIn("Networks are equivalent", said)

    def assert_yosys_agrees(self, verilog, reference, before=""):
        self.call("yosys", "-q", "-p", f"{before}read_verilog {verilog}; hierarchy -top top; "
                  "flatten; techmap; opt_clean; write_blif yosys.blif")
        self.assert_same("yosys.blif", reference)

    def luts_as(self, path, width):
        text, outputs = random_luts(width)
        self.write("luts.blif", text)
        self.evogate("convert", "luts.blif", path, "--gates", f"lut{width}", "--name", "top")
        return outputs, self.result("info", "luts.blif", "--gates", f"lut{width}")["gates"]

    def test_abc_and_yosys_read_luts(self):
        for width in 3, 6:
            self.luts_as("ours.blif", width)
            self.assert_same("ours.blif", "luts.blif")
            _, count = self.luts_as("ours.v", width)
            self.assert_yosys_agrees("ours.v", "luts.blif")
            self.assertEqual(len(re.findall(r"assign .*[~&|^>]", self.read("ours.v"))), count)

    def abc_area(self, reading, netlist):
        said = self.abc(f"{reading}read {netlist}; print_stats")
        return float(re.search(r"area *= *([\d.]+)", said)[1])

    def check_library(self, library, command):
        reading = f"{command} {library}; "
        self.evogate("convert", "multiplier:3", "plain.blif")
        constant = ".outputs c\n.names c\n.end"
        self.write("plain.blif", self.read("plain.blif").replace(".end", constant))
        self.abc(reading + "read plain.blif; strash; amap; write_blif theirs.blif")
        area = self.result("info", "theirs.blif", "--library", library)["area"]
        self.assertEqual(area, self.abc_area(reading, "theirs.blif"))
        for path in "ours.blif", "ours.v":
            self.evogate("convert", "theirs.blif", path, "--library", library, "--name", "top")
            self.assertEqual(self.result("info", path, "--library", library)["area"], area)
        self.assertEqual(self.abc_area(reading, "ours.blif"), area)
        self.assert_same("ours.blif", "plain.blif", reading)

    def test_abc_reports_the_same_area(self):
        self.check_library(SMALL / "small.genlib", "read_genlib")

    @unittest.skipUnless(os.path.exists(OSU), "needs qflow-tech-osu018")
    def test_a_real_library(self):
        self.check_library(OSU, "read_lib")
        self.assert_yosys_agrees("ours.v", "plain.blif", f"read_liberty -ignore_miss_func {OSU}; ")

    def test_abc_buffers_the_wires(self):
        library = SMALL / "small.genlib"
        self.evogate("convert", SMALL / "mapped.v", "ours.blif", "--library", library)
        self.evogate("convert", SMALL / "mapped.v", "plain.aig", "--library", library)
        self.assert_same("ours.blif", "plain.aig", f"read_genlib {library}; ")
        self.assertEqual(self.abc_area(f"read_genlib {library}; ", "ours.blif"), 10 + 2 * 2)

    def test_drawings_show_names_as_text(self):
        name = '"a<b>&amp;'
        self.write("odd.genlib", f"GATE {name} 1 Y=!\"p; PIN * INV 1 9 1 0 1 0")
        self.write("odd.blif", f".inputs a\n.outputs y\n.gate {name} \"p=a Y=y\n.end\n")
        self.evogate("convert", "odd.blif", "odd.dot", "--library", "odd.genlib")
        drawing = json.loads(self.call("dot", "-Tjson", "odd.dot").stdout)
        shown = {step.get("text") for part in drawing["objects"] + drawing["edges"]
                 for step in part.get("_ldraw_", [])}
        self.assertLessEqual({name, '"p'}, shown)

    def run_c(self, call, *flags):
        columns = [sum((row >> k & 1) << row for row in range(64)) for k in range(INPUTS)]
        self.write("main.c", f"""#include "top.h"
            #include <stdio.h>
            int main(void) {{
                uint64_t w[{OUTPUTS}] = {{{", ".join(map(hex, columns))}}};
                {call}
                for (int k = 0; k < {OUTPUTS}; k++)
                    printf("%llu\\n", (unsigned long long)w[k]);
            }}\n""")
        self.call(*STRICT, *flags)
        return [int(word) for word in self.call("./main").stdout.split()]

    def test_portable_c(self):
        for width in 3, 6:
            outputs, count = self.luts_as("top.h", width)
            self.assertEqual(self.read("top.h").count("ternarylogic"), count if width == 3 else 0)
            self.assertEqual(self.run_c("evogate_top(w, w);"), outputs)

    def test_avx512(self):
        if "avx512f" not in self.read("/proc/cpuinfo"):
            self.skipTest("needs AVX-512")
        outputs, _ = self.luts_as("top.h", 3)
        call = f"""__m512i v[{OUTPUTS}];
            for (int k = 0; k < {OUTPUTS}; k++) v[k] = _mm512_set1_epi64((long long)w[k]);
            evogate_top_avx512(v, v);
            for (int k = 0; k < {OUTPUTS}; k++) w[k] = (uint64_t)v[k][k % 8];"""
        self.assertEqual(self.run_c(call, "-mavx512f"), outputs)

    def test_lop3_tables(self):
        """With no GPU: C stands in for each instruction, as PTX defines it."""
        lop3 = ("static inline uint64_t lop3(int t, uint64_t a, uint64_t b, uint64_t c) {\n"
                "uint64_t y = 0; for (int r = 0; r < 8; r++) if (t >> r & 1)\n"
                "y |= (r & 4 ? a : ~a) & (r & 2 ? b : ~b) & (r & 1 ? c : ~c);\nreturn y; }\n")
        asm = r'asm\("lop3.b32 %0, %1, %2, %3, (\w+);" : "=r"\((\w+)\) : (.*)\)'
        for width in 3, 6:
            outputs, _ = self.luts_as("top.cu", width)
            text, count = re.subn(asm, r"\2 = lop3(\1, \3)", self.read("top.cu"))
            self.assertGreater(count, 0)
            self.write("top.h", "#include <stdint.h>\n" + lop3 + text.replace('"r"', ""))
            self.assertEqual(self.run_c("evogate_top(w, w);", "-D__host__=", "-D__device__=static",
                                        "-D__CUDA_ARCH__", "-DEVOGATE_TOP_LOP3",
                                        "-DEVOGATE_TOP_WORD=uint64_t"), outputs)

    @unittest.skipUnless(shutil.which("nvcc"), "needs nvcc")
    def test_nvcc_gets_a_lop3_for_each_lut(self):
        _, count = self.luts_as("top.cuh", 3)
        self.write("kernel.cu", '#include "top.cuh"\n'
                   "__global__ void kernel(uint32_t *words) { evogate_top(words, words); }\n")
        self.call("nvcc", "-Werror=all-warnings", "-ptx", "kernel.cu")
        self.assertEqual(self.read("kernel.ptx").count("lop3.b32"), count)


main(ABC, "yosys", "dot", "gcc")
