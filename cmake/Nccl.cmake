# Turns EVOGATE_NCCL off for this configuration if the header that is found is too old.

set(nccl_oldest 2.14) # the first whose communicators can be left when a peer has gone
option(EVOGATE_NCCL "Migrate over NCCL if its header is found" ON)
if(NOT EVOGATE_HAS_CUDA OR NOT EVOGATE_NCCL)
  return()
endif()

set(nccl_hints ${NCCL_ROOT} $ENV{NCCL_ROOT} $ENV{NCCL_HOME})
find_path(NCCL_INCLUDE_DIR nccl.h PATH_SUFFIXES include
          HINTS ${nccl_hints} ${CUDAToolkit_INCLUDE_DIRS})
if(NOT NCCL_INCLUDE_DIR)
  return()
endif()

file(STRINGS ${NCCL_INCLUDE_DIR}/nccl.h nccl_version REGEX "^#define NCCL_(MAJOR|MINOR) ")
string(REGEX MATCHALL "[0-9]+" nccl_version "${nccl_version}")
list(JOIN nccl_version . nccl_version)
if(nccl_version VERSION_LESS nccl_oldest)
  message(STATUS "NCCL ${nccl_version} in ${NCCL_INCLUDE_DIR} is older than ${nccl_oldest} "
                 "(set NCCL_ROOT): GPUs will exchange circuits over MPI")
  set(EVOGATE_NCCL OFF)
  unset(NCCL_INCLUDE_DIR CACHE) # so that a newer one is looked for next time
endif()
