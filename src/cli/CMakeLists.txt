pkg_check_modules(CLI_LIBRARIES REQUIRED IMPORTED_TARGET inih)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(main|launch_mpi|launch_alone)\\.c$")
add_library(evogate_cli STATIC ${sources})
target_link_libraries(evogate_cli PUBLIC evogate_series PkgConfig::CLI_LIBRARIES)
if(EVOGATE_HAS_MPI)
  target_sources(evogate_cli PRIVATE launch_mpi.c)
  target_link_libraries(evogate_cli PRIVATE evogate_communicator)
  # Compiled though not linked, so that the compiler and the linters still see it.
  add_library(evogate_launch_alone OBJECT launch_alone.c)
  target_link_libraries(evogate_launch_alone PRIVATE evogate_run)
else()
  target_sources(evogate_cli PRIVATE launch_alone.c)
endif()

add_executable(evogate main.c)
target_link_libraries(evogate PRIVATE evogate_cli)
set_target_properties(evogate PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
                                         INSTALL_RPATH_USE_LINK_PATH ON)

add_executable(evogate-generate generate/main.c)
target_link_libraries(evogate-generate PRIVATE evogate_cli)
set(generated ${PROJECT_BINARY_DIR}/evogate.1 ${PROJECT_BINARY_DIR}/evogate.bash)
add_custom_command(OUTPUT ${generated} COMMAND evogate-generate ${generated} VERBATIM
                   DEPENDS evogate-generate COMMENT "Writing the man page and the completion")
add_custom_target(manual ALL DEPENDS ${generated})
