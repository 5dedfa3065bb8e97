evogate_unit_test(circuit_readers evogate_io evogate_specimens)
evogate_unit_test(circuit_round_trips evogate_io evogate_specimens)

foreach(tool abc yosys icarus gcc nvcc dot)
  evogate_python_test(circuits_with_${tool} test_with_tools.py ${tool})
endforeach()
evogate_python_test(circuits_from_tools test_from_tools.py)
evogate_python_test(circuits_large test_large.py)
evogate_python_test(yosys_page test_yosys_page.py)
