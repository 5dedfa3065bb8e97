foreach(name netlists refusals repeating yosys_page)
  evogate_python_test(wide_${name} test_${name}.py)
  set_property(TEST wide_${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/cluster)
endforeach()

foreach(other cuda cpu)
  add_test(NAME wide_agree_${other} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree.sh
                                            ${PROJECT_BINARY_DIR}/evogate ${other})
  set_tests_properties(wide_agree_${other} PROPERTIES SKIP_RETURN_CODE 77
                                                      ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endforeach()
