# All of these see only the public header.
add_library(evogate_calls STATIC calls.c)
target_link_libraries(evogate_calls PUBLIC evogate_library PkgConfig::GLIB)

evogate_unit_test(calls evogate_calls)
add_executable(starve starve.c)
target_link_libraries(starve PRIVATE evogate_calls)
evogate_python_test(library_memory test_memory.py $<TARGET_FILE:starve>)
if(EVOGATE_HAS_MPI)
  add_executable(over_ranks over_ranks.c)
  target_link_libraries(over_ranks PRIVATE evogate_calls MPI::MPI_C)
  evogate_python_test(library_ranks ../cluster/test_library.py $<TARGET_FILE:over_ranks>)
endif()

# Built here too, so that the linters know its flags.
add_executable(example_adder ${PROJECT_SOURCE_DIR}/examples/c/adder.c)
target_link_libraries(example_adder PRIVATE evogate_library)
