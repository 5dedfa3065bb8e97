foreach(name goals inspecting repeating)
  evogate_python_test(cells_${name} test_${name}.py)
  set_property(TEST cells_${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/cluster
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/wide)
endforeach()

foreach(other cuda cpu)
  add_test(NAME cells_agree_${other} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree.sh
                                             ${PROJECT_BINARY_DIR}/evogate ${other})
  set_tests_properties(cells_agree_${other} PROPERTIES SKIP_RETURN_CODE 77
                                                       ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endforeach()
