add_library(evogate_technologies STATIC technologies.c)
target_link_libraries(evogate_technologies PUBLIC evogate_cells evogate_netlists)

foreach(name mappers cell_search)
  evogate_unit_test(${name} evogate_technologies)
endforeach()
add_test(NAME cell_search_cuda COMMAND test_cell_search cuda)
set_tests_properties(cell_search_cuda PROPERTIES SKIP_RETURN_CODE 77)
