# A sanitized library cannot be loaded by a Python that is not.
if(EVOGATE_SANITIZE)
  return()
endif()

foreach(subject package wheel)
  evogate_python_test(python_${subject} test_${subject}.py)
  set_property(TEST python_${subject} APPEND PROPERTY ENVIRONMENT
               EVOGATE_LIBRARY=$<TARGET_FILE:evogate_library>)
endforeach()
