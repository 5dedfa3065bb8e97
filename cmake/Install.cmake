# What `cmake --install` and the Debian package hold.
install(TARGETS evogate)
install(FILES ${PROJECT_BINARY_DIR}/evogate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/evogate.bash RENAME evogate
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(TARGETS evogate_library EXPORT evogate INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES include/evogate.h TYPE INCLUDE)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/evogate)
install(EXPORT evogate NAMESPACE evogate:: FILE evogate-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(evogate-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/evogate-config-version.cmake DESTINATION ${package_folder})
# Relative to the file itself, since the prefix can still change when it is installed.
file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/evogate.pc.in evogate.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/evogate.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES LICENSE RENAME copyright TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs examples slurm TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The evogate authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "evogate searches for the circuit with the fewest gates that computes a truth
table or a netlist, on the CPU, on an NVIDIA GPU or on a cluster of them, and
verifies it on every row or proves each step. It reads and writes PLA, CSV,
BLIF, AIGER, BENCH and Verilog. This package has the command and the C library.")
# CUDA's runtime is linked in and NCCL is loaded only if it is there, so neither is a dependency.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "openmpi-bin | mpich")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, berkeley-abc | yosys-abc, graphviz, yosys")
include(CPack)
