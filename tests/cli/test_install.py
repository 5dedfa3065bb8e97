"""The installed program, from cmake --install and from the Debian package."""
import glob
import os

from evogate_tool import BUILD, HAS_MPI, ToolTest, main


class Install(ToolTest):
    def check_tree(self, prefix):
        for name in ("man/man1/evogate.1", "bash-completion/completions/evogate",
                     "doc/evogate/docs/commands.md", "doc/evogate/copyright"):
            self.assertTrue(os.path.isfile(f"{prefix}/share/{name}"), name)
        self.call(f"{prefix}/bin/evogate", "run", "adder:2", "--epochs", 2, "-o", "adder.v")
        self.call(f"{prefix}/bin/evogate", "verify", "adder.v", "adder:2")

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
