evogate_unit_test(linear_search evogate_linear evogate_trial)

foreach(name linear_runs cryptography_page)
  evogate_python_test(${name} test_${name}.py)
  set_property(TEST ${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/cluster
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/circuits)
endforeach()

foreach(other cuda cpu)
  add_test(NAME linear_agree_${other} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree.sh
                                              ${PROJECT_BINARY_DIR}/evogate ${other})
  set_tests_properties(linear_agree_${other} PROPERTIES SKIP_RETURN_CODE 77
                                                        ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endforeach()
