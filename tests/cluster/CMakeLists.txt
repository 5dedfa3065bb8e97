foreach(name run batch learning ranks checkpoint faults files fixtures launchers streams tuning slurm)
  evogate_python_test(cluster_${name} test_${name}.py)
  set_tests_properties(cluster_${name} PROPERTIES TIMEOUT 600)
endforeach()
evogate_start_early(cluster_slurm cluster_faults cluster_ranks)

add_test(NAME cluster_nccl COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/nccl.sh ${PROJECT_BINARY_DIR}/evogate)
set_tests_properties(cluster_nccl PROPERTIES SKIP_RETURN_CODE 77
                                             ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})

# Ranks that fail at different points, which no input to the program can bring about at will.
add_executable(rank_exercise rank_exercise.c)
target_link_libraries(rank_exercise PRIVATE evogate_cli)
evogate_python_test(cluster_collectives test_collectives.py $<TARGET_FILE:rank_exercise>)

if(NOT EVOGATE_HAS_MPI)
  set_tests_properties(cluster_slurm cluster_nccl cluster_collectives PROPERTIES DISABLED ON)
endif()

# The transport without a GPU: host memory stands in for the device's, and MPI for NCCL.
get_target_property(mpi_definitions evogate_mpi COMPILE_DEFINITIONS)
if(WITH_NCCL IN_LIST mpi_definitions AND EVOGATE_HAS_MPI)
  add_library(pretend_nccl SHARED pretend_nccl.c)
  set_target_properties(pretend_nccl PROPERTIES OUTPUT_NAME nccl SOVERSION 2
                                                C_VISIBILITY_PRESET default)
  target_include_directories(pretend_nccl SYSTEM PRIVATE ${NCCL_INCLUDE_DIR})
  target_link_libraries(pretend_nccl PRIVATE MPI::MPI_C CUDA::toolkit)

  add_executable(transport_exercise transport_exercise.c pretend_cuda.c)
  target_link_libraries(transport_exercise PRIVATE evogate_communicator CUDA::toolkit)
  foreach(call Malloc Free Memcpy GetLastError StreamCreateWithFlags StreamDestroy StreamQuery
               StreamSynchronize)
    target_link_options(transport_exercise PRIVATE LINKER:--wrap=cuda${call})
  endforeach()
  evogate_python_test(cluster_transport test_transport.py $<TARGET_FILE:transport_exercise>
                      $<TARGET_FILE_DIR:pretend_nccl>)
endif()
