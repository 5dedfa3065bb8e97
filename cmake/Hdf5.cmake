# The target evogate_hdf5: a serial or a parallel HDF5, of which only the serial calls are used.

find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
add_library(evogate_hdf5 INTERFACE)
target_link_libraries(evogate_hdf5 INTERFACE hdf5::hdf5)
if(NOT HDF5_IS_PARALLEL)
  return()
endif()

# Sets `result` to the MPI library that these files name in their `entry`, NEEDED or SONAME.
function(hdf5_mpi_named entry result)
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${ARGN} OUTPUT_VARIABLE headers ERROR_QUIET)
  string(REGEX MATCH "${entry} +(libmpi(ch)?\\.so\\.[0-9]+)" found "${headers}")
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

set(hdf5_help "Load the MPI that it was built with, or name a serial HDF5 with -DHDF5_ROOT=FOLDER.")
find_package(MPI QUIET COMPONENTS C)
if(NOT MPI_C_FOUND)
  message(FATAL_ERROR "HDF5: this one is parallel, and no MPI was found. ${hdf5_help}")
endif()

# It calls MPI as it starts, so two kinds would link, and then crash under a launcher.
hdf5_mpi_named(NEEDED hdf5_mpi ${HDF5_C_LIBRARIES})
hdf5_mpi_named(SONAME own_mpi ${MPI_C_LIBRARIES})
if(hdf5_mpi AND own_mpi AND NOT hdf5_mpi STREQUAL own_mpi)
  message(FATAL_ERROR "HDF5: this one needs ${hdf5_mpi}, but the MPI found is ${own_mpi}. "
                      "${hdf5_help}")
endif()
message(STATUS "HDF5: parallel, so it is linked with MPI")
target_link_libraries(evogate_hdf5 INTERFACE MPI::MPI_C)
