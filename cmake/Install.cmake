# What `cmake --install` and the Debian package hold.
install(TARGETS evogate)
install(FILES ${PROJECT_BINARY_DIR}/evogate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/evogate.bash RENAME evogate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs slurm TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The evogate authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "evogate searches for the circuit with the fewest gates that computes a truth
table or a netlist, on the CPU, on an NVIDIA GPU or on a cluster of them, and
verifies it on every row or proves each step. It reads and writes PLA, CSV,
BLIF, AIGER, BENCH and Verilog.")
# CUDA's runtime is linked in and NCCL is loaded only if it is there, so neither is a dependency.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin | mpich")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, berkeley-abc | yosys-abc, graphviz, yosys")
include(CPack)
