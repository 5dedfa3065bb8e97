option(EVOGATE_FUZZ "Build a libFuzzer target for each reader; needs clang" OFF)

# test_mutations fails if a reader is missing here.
set(fuzzed truth truth-hex text bits logisim pla plu csv sbox hdf5 blif aig aag bench verilog cgp
           slp bristol matrix)

add_library(evogate_fuzz_harness OBJECT harness.c target.c)
target_link_libraries(evogate_fuzz_harness PUBLIC evogate_same_table evogate_io)
target_compile_definitions(evogate_fuzz_harness PUBLIC TESTS_FOLDER="${PROJECT_SOURCE_DIR}/tests")
target_link_options(evogate_fuzz_harness INTERFACE
                    -Wl,--wrap=table_init_full,--wrap=cubes_to_listed_table)

evogate_unit_test(mutations evogate_fuzz_harness evogate_specimens)
list(JOIN fuzzed " " names)
target_compile_definitions(test_mutations PRIVATE FUZZED_FORMATS="${names}")

if(EVOGATE_FUZZ)
  foreach(library evogate_core evogate_io)
    target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_options(${library} INTERFACE -fsanitize=fuzzer-no-link)
  endforeach()
  foreach(format ${fuzzed} liberty genlib weights)
    add_executable(fuzz_${format} EXCLUDE_FROM_ALL)
    target_link_libraries(fuzz_${format} PRIVATE evogate_fuzz_harness)
    target_link_options(fuzz_${format} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
