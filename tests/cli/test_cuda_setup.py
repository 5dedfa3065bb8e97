"""CMake names why CUDA cannot be used. Scripts stand in for nvcc and nvidia-smi."""
import os

from evogate_tool import SOURCE, ToolTest, main


class CudaSetup(ToolTest):
    def program(self, name, script):
        os.chmod(self.write(name, f"#!/bin/sh\n{script}\n"), 0o755)
        return os.path.abspath(name)

    def configure(self, *definitions, then=""):
        self.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(probe NONE)\n"
                   'set(CMAKE_FIND_ROOT_PATH "${PROJECT_BINARY_DIR}")\n'
                   "set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM ONLY)\n"
                   f'include("{SOURCE}/cmake/Cuda.cmake")\n{then}\n'
                   'message("has CUDA: ${EVOGATE_HAS_CUDA}")\n')
        environment = {name: value for name, value in os.environ.items() if name != "CUDACXX"}
        done = self.call("cmake", "-B", "build", "-DEVOGATE_CUDA=ON", *definitions, env=environment)
        said = " ".join((done.stdout + done.stderr).split())
        self.assertIn("has CUDA: OFF", said)
        return said

    def test_no_toolkit(self):
        said = self.configure()
        self.assertIn("nvcc was not found", said)
        self.assertNotIn("Warning", said)

    def test_a_driver_but_no_toolkit(self):
        said = self.configure("-DNVIDIA_SMI=" + self.program("nvidia-smi", "true"))
        self.assertRegex(said, "Warning.*nvcc was not found.*toolkit")

    def test_unusable_compilers(self):
        for script, cause in [
            ("exit 1", "does not run"),
            ("echo release 10.1", "CUDA 10.1, and 11.5 is the oldest"),
            ("echo release 12.0 unsupported GNU version; exit 1", "too new"),
            ("echo release 11.5 parameter packs not expanded; exit 1", "COMPILER=g++-10"),
            ("echo release 12.0 cc1plus is missing; exit 1", "cc1plus is missing"),
        ]:
            with self.subTest(script):
                nvcc = self.program("nvcc", script)
                self.assertIn(cause, self.configure("-DCMAKE_CUDA_COMPILER=" + nvcc))

    def test_architectures_an_old_driver_and_an_old_gpu(self):
        nvcc = self.program("nvcc", "echo sm_52 sm_75 sm_80 sm_86 sm_120 sm_90")
        smi = self.program("nvidia-smi", '[ "$1" ] && echo 6.1 || echo "CUDA Version: 12.2"')
        said = self.configure("-DNVIDIA_SMI=" + smi, then=f"""
            set(CUDAToolkit_VERSION 13.0)
            set(CUDAToolkit_VERSION_MAJOR 13)
            cuda_major_architectures("{nvcc}" list)
            message("${{list}}.")
            cuda_check_this_machine("${{list}}")""")
        self.assertIn("75-real;80-real;90-real;120.", said)
        self.assertIn("the driver is too old: it runs CUDA 12.2", said)
        self.assertIn("compute capability 6.1, is not supported", said)

    def test_later_gpus_get_no_ptx_with_tensor_cores(self):
        nvcc = self.program("nvcc", "echo sm_52 sm_70 sm_75 sm_80 sm_89 sm_90")
        said = self.configure(then=f"""
            cuda_major_architectures("{nvcc}" list)
            message("${{list}}.")""")
        self.assertIn("70;80-real;90-real.", said)

    def test_an_old_nccl_is_left_out_until_a_newer_one_is_named(self):
        for minor, verdict in ((9, "NCCL 2.9 in .* is older than 2.14.* NCCL: OFF"),
                               (14, "NCCL: ON")):
            os.makedirs(f"build/{minor}/include")
            self.write(f"build/{minor}/include/nccl.h",
                       f"#define NCCL_MAJOR 2\n#define NCCL_MINOR {minor}\n")
            said = self.configure(f"-DNCCL_ROOT={os.getcwd()}/build/{minor}", then=f"""
                set(EVOGATE_HAS_CUDA ON)
                include("{SOURCE}/cmake/Nccl.cmake")
                message("NCCL: ${{EVOGATE_NCCL}}")
                set(EVOGATE_HAS_CUDA OFF)""")
            self.assertRegex(said, verdict)


main("cmake")
