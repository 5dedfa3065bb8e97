"""Runs the commands of docs/yosys.md on the design that it shows."""
import os
import re
import tempfile

from circuit_files import read, require, run, write

PAGE = read(os.path.join(os.path.dirname(os.path.abspath(__file__)), "../../docs/yosys.md"))


def blocks(language):
    return re.findall(f"^```{language}\n(.*?)^```\n", PAGE, re.M | re.S)


if __name__ == "__main__":
    require("yosys")
    os.environ["PATH"] = os.path.dirname(os.environ["EVOGATE"]) + os.pathsep + os.environ["PATH"]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write("digit.v", blocks("verilog")[0])
        script = "".join(blocks("sh")).replace(" run ", " run --device cpu --epochs 20 ")
        assert "SUCCESS" in run("sh", "-ec", script)
        assert "module evolved(value, blank, segments);" in read("evolved.v")
        assert "module digit(" in read("digit_small.v")
