foreach(name run learning ranks checkpoint faults fixtures launchers slurm)
  evogate_python_test(cluster_${name} test_${name}.py)
  set_tests_properties(cluster_${name} PROPERTIES TIMEOUT 600)
endforeach()

add_test(NAME cluster_nccl COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/nccl.sh ${PROJECT_BINARY_DIR}/evogate)
set_tests_properties(cluster_nccl PROPERTIES SKIP_RETURN_CODE 77)

# Ranks that fail at different points, which no input to the program can bring about at will.
add_executable(rank_exercise rank_exercise.c)
target_link_libraries(rank_exercise PRIVATE evogate_cli)
evogate_python_test(cluster_collectives test_collectives.py $<TARGET_FILE:rank_exercise>)

if(NOT EVOGATE_HAS_MPI)
  set_tests_properties(cluster_slurm cluster_nccl cluster_collectives PROPERTIES DISABLED ON)
endif()
