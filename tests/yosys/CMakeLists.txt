if(TARGET evogate_yosys)
  evogate_python_test(yosys_pass test_pass.py $<TARGET_FILE:evogate_yosys>)
endif()
