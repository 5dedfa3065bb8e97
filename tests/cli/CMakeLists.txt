evogate_unit_test(report evogate_io evogate_specimens)

foreach(subject usage repeats manual inspect evolve install cuda_setup layers)
  evogate_python_test(cli_${subject} test_${subject}.py)
endforeach()
