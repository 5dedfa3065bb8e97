file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/communicator\\.c$")
add_library(evogate_mpi STATIC ${sources})
target_link_libraries(evogate_mpi PUBLIC evogate_core PRIVATE evogate_kernels)

# Apart, so that only what makes ranks from a communicator is linked with MPI.
if(EVOGATE_HAS_MPI)
  add_library(evogate_communicator STATIC communicator.c)
  target_link_libraries(evogate_communicator PUBLIC evogate_mpi MPI::MPI_C)
endif()

if(EVOGATE_HAS_CUDA)
  target_compile_definitions(evogate_mpi PRIVATE WITH_CUDA)
  target_link_libraries(evogate_mpi PRIVATE CUDA::cudart_static)
endif()
if(EVOGATE_HAS_CUDA AND EVOGATE_NCCL)
  find_library(NCCL_LIBRARY NAMES libnccl.so.2 HINTS ${nccl_hints} ${CUDAToolkit_LIBRARY_DIR}
               PATH_SUFFIXES lib lib64)
  if(NCCL_INCLUDE_DIR AND NCCL_LIBRARY)
    # Loaded on first use, so that the program starts on a machine without it.
    message(STATUS "Found NCCL: ${NCCL_LIBRARY}")
    target_compile_definitions(evogate_mpi PRIVATE WITH_NCCL NCCL_LIBRARY="${NCCL_LIBRARY}")
    target_include_directories(evogate_mpi SYSTEM PRIVATE ${NCCL_INCLUDE_DIR})
    target_link_libraries(evogate_mpi PRIVATE ${CMAKE_DL_LIBS})
  else()
    message(STATUS "NCCL not found (set NCCL_ROOT): GPUs will exchange circuits over MPI")
  endif()
endif()
