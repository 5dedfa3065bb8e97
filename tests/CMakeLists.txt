pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
# The distribution's Python comes first, because that is where python3-h5py goes.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
if(NOT CMOCKA_FOUND OR NOT Python3_EXECUTABLE)
  message(STATUS "No tests: they need cmocka and Python 3, which scripts/test installs")
  return()
endif()

# Builds test_NAME.c with cmocka and the given libraries. Exit status 77 means skipped.
function(evogate_unit_test name)
  add_executable(test_${name} test_${name}.c)
  target_link_libraries(test_${name} PRIVATE ${ARGN} PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# Runs a script with the program in $EVOGATE, its MPI's launcher in $MPIEXEC, and this folder on
# its module path.
function(evogate_python_test name script)
  add_test(NAME ${name} COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}
                                ${ARGN})
  set(environment EVOGATE=${PROJECT_BINARY_DIR}/evogate MPIEXEC=${MPIEXEC_EXECUTABLE}
                  PYTHONPATH=${PROJECT_SOURCE_DIR}/tests)
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 ENVIRONMENT "${environment}")
endfunction()

# For long tests, so that no core waits for one at the end of a build's first run.
function(evogate_start_early)
  set_tests_properties(${ARGN} PROPERTIES COST 100)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
