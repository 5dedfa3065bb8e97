"""The installed program and library, from cmake --install and from the Debian package."""
import glob
import os
import re
import shutil

from evogate_tool import BUILD, HAS_MPI, IS_SANITIZED, SOURCE, ToolTest, main


class Install(ToolTest):
    def check_tree(self, prefix):
        for name in ("man/man1/evogate.1", "bash-completion/completions/evogate",
                     "doc/evogate/docs/commands.md", "doc/evogate/copyright"):
            self.assertTrue(os.path.isfile(f"{prefix}/share/{name}"), name)
        self.call(f"{prefix}/bin/evogate", "run", "adder:2", "--epochs", 2, "-o", "adder.v")
        self.call(f"{prefix}/bin/evogate", "verify", "adder.v", "adder:2")
        self.check_library(os.path.abspath(prefix))
        if (BUILD / "yosys/evogate.so").exists():
            said = self.call("yosys", "-m", f"{prefix}/share/yosys/plugins/evogate.so", "-h",
                             "evogate").stdout
            self.assertIn("-liberty <file>", said)

    def check_library(self, prefix):
        (library,) = glob.glob(f"{prefix}/**/libevogate.so", recursive=True)
        folder = os.path.dirname(library)
        exported = self.call("nm", "-D", "--defined-only", "-j", library).stdout.split()
        declared = re.findall(r"\b(evogate_\w+)\(", self.read(f"{prefix}/include/evogate.h"))
        self.assertEqual(set(exported), set(declared) - {"evogate_callback"})

        shutil.copytree(SOURCE / "examples/c", "client")
        own = ["-fsanitize=address,undefined"] if IS_SANITIZED else []
        flags = self.call("pkg-config", "--cflags", "--libs", "evogate",
                          env={**os.environ, "PKG_CONFIG_PATH": f"{folder}/pkgconfig"}).stdout
        self.call("cc", "-std=c99", "-pedantic", "-Wall", "-Werror", "client/adder.c", "-o",
                  "client/by-hand", *flags.split(), f"-Wl,-rpath,{folder}", *own)
        self.call("cmake", "-S", "client", "-B", "client", f"-DCMAKE_PREFIX_PATH={prefix}",
                  "-DCMAKE_C_FLAGS=" + "".join(own))
        self.call("cmake", "--build", "client")
        for program in ("client/by-hand", "client/adder"):
            os.remove("adder.v")
            self.assertRegex(self.call(program).stdout, r"^37 gates, depth \d+\n$")
            self.call(f"{prefix}/bin/evogate", "verify", "adder.v", "adder:8")

    def test_cmake_install(self):
        self.call("cmake", "--install", BUILD, "--prefix", os.path.abspath("here"))
        self.check_tree("here")

    def test_debian_package(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", os.getcwd())
        (package,) = glob.glob("evogate_*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        self.assertIn("libhdf5", depends)
        self.assertEqual("mpi" in depends, HAS_MPI, depends)
        self.assertNotRegex(depends, "cuda|nccl|nvidia|-dev")
        self.call("dpkg-deb", "--extract", package, "root")
        self.check_tree("root/usr")


main("dpkg-shlibdeps", "file")
