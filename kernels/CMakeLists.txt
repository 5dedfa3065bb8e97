find_package(OpenMP REQUIRED COMPONENTS C)

add_library(evogate_kernels STATIC backend.c bench.c engine.c residents.c seating.c sweeps.c
                                   cell_visits.c linear_walks.c windows.c sweep/layers.c
                                   cpu/device.c cpu/engine.c cpu/memory.c cpu/sweep.c)
# Vectors are passed only to functions that are inlined, so GCC's note on their ABI does not apply.
target_compile_options(evogate_kernels PUBLIC $<$<COMPILE_LANGUAGE:C>:-Wno-psabi>)
target_link_libraries(evogate_kernels PUBLIC evogate_core PRIVATE OpenMP::OpenMP_C PkgConfig::GLIB)

function(evogate_vector_unit name)
  add_library(evogate_${name} OBJECT cpu/anneal.c cpu/evolve.c cpu/phases.c cpu/visit.c
                                     cpu/walk.c)
  target_compile_definitions(evogate_${name} PRIVATE EVOLVE_FUNCTION=evolve_${name}
                                                     ANNEAL_FUNCTION=anneal_${name}
                                                     VISIT_FUNCTION=visit_${name}
                                                     WALK_FUNCTION=walk_${name}
                                                     SWEEP_PHASES=phases_${name})
  target_compile_options(evogate_${name} PRIVATE -Wno-psabi ${ARGN})
  # Sanitized but not optimised, the operators are too slow for the end-to-end tests.
  if(EVOGATE_SANITIZE)
    target_compile_options(evogate_${name} PRIVATE -O1)
  endif()
  target_sources(evogate_kernels PRIVATE $<TARGET_OBJECTS:evogate_${name}>)
endfunction()
evogate_vector_unit(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  evogate_vector_unit(avx2 ${avx2})
  evogate_vector_unit(avx512 ${avx2} -mavx512vl -mprefer-vector-width=256)
endif()

if(EVOGATE_HAS_CUDA)
  target_sources(evogate_kernels PRIVATE cuda/anneal.cu cuda/device.cu cuda/engine.cu cuda/evolve.cu
                                         cuda/select.cu cuda/sweep.cu cuda/visit.cu cuda/walk.cu)
  target_compile_definitions(evogate_kernels PRIVATE EVOGATE_HAS_CUDA)
  target_compile_features(evogate_kernels PRIVATE cuda_std_17)
  target_link_libraries(evogate_kernels PUBLIC CUDA::cudart_static)
endif()
