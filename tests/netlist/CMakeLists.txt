add_library(evogate_twins STATIC twins.c)
target_link_libraries(evogate_twins PUBLIC evogate_specimens)
add_library(evogate_netlists STATIC netlists.c wide_trial.c)
target_link_libraries(evogate_netlists PUBLIC evogate_netlist evogate_trial evogate_twins)

evogate_unit_test(merging evogate_netlist evogate_twins)
evogate_unit_test(equivalence evogate_netlist evogate_twins)
foreach(name cutting regrouping refactoring stitching timing patterns rota proof wide_state anneal)
  evogate_unit_test(${name} evogate_netlists)
endforeach()
add_test(NAME anneal_cuda COMMAND test_anneal cuda)
set_tests_properties(anneal_cuda PROPERTIES SKIP_RETURN_CODE 77)

evogate_python_test(verify_wide test_verify.py)
