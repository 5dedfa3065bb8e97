add_library(evogate_rig STATIC rig.c)
target_link_libraries(evogate_rig PUBLIC evogate_search evogate_specimens)
add_library(evogate_trial STATIC trial.c)
target_link_libraries(evogate_trial PUBLIC evogate_search evogate_specimens)

evogate_unit_test(operators evogate_rig)
evogate_unit_test(check evogate_rig)
evogate_unit_test(records evogate_rig)
evogate_unit_test(selection evogate_rig)
evogate_unit_test(resume evogate_trial)
evogate_unit_test(topology evogate_trial)

add_test(NAME selection_cuda COMMAND test_selection cuda)
set_tests_properties(selection_cuda PROPERTIES SKIP_RETURN_CODE 77)
foreach(other cuda threads vectors)
  add_test(NAME agree_${other} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/agree.sh
                                       ${PROJECT_BINARY_DIR}/evogate ${other})
  set_tests_properties(agree_${other} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
