foreach(name netlists refusals repeating yosys_page)
  evogate_python_test(wide_${name} test_${name}.py)
  set_property(TEST wide_${name} APPEND PROPERTY ENVIRONMENT_MODIFICATION
               PYTHONPATH=path_list_append:${PROJECT_SOURCE_DIR}/tests/cluster)
endforeach()

add_test(NAME wide_agree_cuda COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree_cuda.sh
                                      ${PROJECT_BINARY_DIR}/evogate)
set_tests_properties(wide_agree_cuda PROPERTIES SKIP_RETURN_CODE 77)
