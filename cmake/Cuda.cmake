# Sets EVOGATE_HAS_CUDA and enables the language, or says why the build will have no GPU back end.

set(cuda_oldest_toolkit 11.5)
set(cuda_oldest_capability 70)
set(cuda_help "See docs/install.md; -DEVOGATE_CUDA=OFF builds for the CPU without this message.")
find_program(NVIDIA_SMI nvidia-smi PATHS /usr/lib/wsl/lib)

function(cuda_explain_no_nvcc)
  set(cause "nvcc was not found on the PATH, in CUDA_HOME or in /usr/local/cuda.")
  if(NOT NVIDIA_SMI)
    message(STATUS "CUDA: ${cause} Building the CPU back end only.")
  elseif(CMAKE_HOST_SYSTEM_VERSION MATCHES "[Mm]icrosoft")
    message(WARNING "CUDA: ${cause} Under WSL2 the driver comes from Windows, but the toolkit must "
                    "be installed inside Linux, without a driver. ${cuda_help}")
  else()
    message(WARNING "CUDA: ${cause} This machine has NVIDIA's driver, but the compiler comes with "
                    "the CUDA toolkit: install that, or set CUDA_HOME. ${cuda_help}")
  endif()
endfunction()

# Sets `problem` to why this nvcc cannot build the kernels, or to nothing.
function(cuda_try_compiler nvcc problem)
  execute_process(COMMAND ${nvcc} --version OUTPUT_VARIABLE about ERROR_QUIET)
  if(NOT about MATCHES "release ([0-9]+\\.[0-9]+)")
    set(${problem} "${nvcc} does not run." PARENT_SCOPE)
    return()
  elseif(CMAKE_MATCH_1 VERSION_LESS cuda_oldest_toolkit)
    set(${problem} "${nvcc} is from CUDA ${CMAKE_MATCH_1}, and ${cuda_oldest_toolkit} is the "
                   "oldest that will do." PARENT_SCOPE)
    return()
  endif()

  set(older_compiler g++-12)
  if(CMAKE_MATCH_1 VERSION_LESS 12)
    set(older_compiler g++-10)
  endif()
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/cuda_probe)
  # CUB uses <functional>, and CUDA 11.5 accepts g++ 11 but cannot read its version of that.
  file(WRITE ${probe}.cu "#include <cuda_runtime.h>\n#include <functional>\n"
                         "__global__ void probe() {}\n")
  separate_arguments(flags NATIVE_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin ${CMAKE_CUDA_HOST_COMPILER})
  elseif(DEFINED ENV{CUDAHOSTCXX})
    list(APPEND flags -ccbin $ENV{CUDAHOSTCXX})
  endif()
  execute_process(COMMAND ${nvcc} ${flags} -std=c++17 -c ${probe}.cu -o ${probe}.o
                  RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
  string(SUBSTRING "${said}" 0 600 said)
  if(NOT failed)
    set(${problem} "" PARENT_SCOPE)
  elseif(said MATCHES "unsupported (GNU|clang) version|parameter packs not expanded")
    set(${problem} "the C++ compiler is too new for ${nvcc}. Name an older one, as in "
                   "-DCMAKE_CUDA_HOST_COMPILER=${older_compiler}. It said:\n${said}" PARENT_SCOPE)
  else()
    set(${problem} "${nvcc} cannot compile an empty kernel (is g++ installed?). It said:\n${said}"
        PARENT_SCOPE)
  endif()
endfunction()

# What nvcc calls all-major, less the GPUs that are too old for the kernels: machine code for each
# generation, which also serves its later members, and PTX for the generations still to come.
function(cuda_major_architectures nvcc result)
  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(SORT known COMPARE NATURAL)
  set(previous_major 0)
  foreach(capability ${known})
    math(EXPR major "${capability} / 10")
    if(capability GREATER_EQUAL cuda_oldest_capability AND major GREATER previous_major)
      list(APPEND architectures ${capability}-real)
      set(previous_major ${major})
    endif()
  endforeach()
  # The PTX of Ampere to Hopper uses 1-bit tensor cores, which later GPUs only emulate, slowly.
  set(with_ptx -1)
  if(previous_major LESS 10)
    set(with_ptx 0)
  endif()
  list(TRANSFORM architectures REPLACE "-real" "" AT ${with_ptx})
  set(${result} ${architectures} PARENT_SCOPE)
endfunction()

# The build is sound either way, since it may be meant for another machine.
function(cuda_check_this_machine architectures)
  execute_process(COMMAND ${NVIDIA_SMI} OUTPUT_VARIABLE about ERROR_QUIET TIMEOUT 20)
  if(about MATCHES "CUDA Version: ([0-9]+)(\\.[0-9]+)" AND CMAKE_MATCH_1 LESS
                                                           CUDAToolkit_VERSION_MAJOR)
    message(WARNING "CUDA: the driver is too old: it runs CUDA ${CMAKE_MATCH_1}${CMAKE_MATCH_2}, "
                    "and the toolkit is ${CUDAToolkit_VERSION}. Update the driver, or build with "
                    "a ${CMAKE_MATCH_1}.x toolkit. ${cuda_help}")
  endif()
  execute_process(COMMAND ${NVIDIA_SMI} --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE capabilities ERROR_QUIET TIMEOUT 20)
  string(REGEX MATCH "[0-9]+" oldest "${architectures}")
  string(REGEX MATCH "^[0-9]+\\.[0-9]" capability "${capabilities}")
  string(REPLACE "." "" number "${capability}")
  if(number LESS oldest)
    message(WARNING "CUDA: this machine's GPU, of compute capability ${capability}, is not "
                    "supported: the oldest that this toolkit can build the kernels for is "
                    "sm_${oldest}. ${cuda_help}")
  endif()
endfunction()

set(EVOGATE_HAS_CUDA OFF)
if(NOT EVOGATE_CUDA)
  message(STATUS "CUDA: turned off. Building the CPU back end only.")
  return()
endif()

# Looked for anew each time, so that a toolkit installed after a warning is found.
if(CMAKE_CUDA_COMPILER)
  set(nvcc ${CMAKE_CUDA_COMPILER})
elseif(DEFINED ENV{CUDACXX})
  set(nvcc $ENV{CUDACXX})
else()
  find_program(nvcc nvcc HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME ENV CUDA_PATH
               PATHS /usr/local/cuda /opt/cuda PATH_SUFFIXES bin NO_CACHE)
endif()
if(NOT nvcc)
  cuda_explain_no_nvcc()
  return()
endif()
cuda_try_compiler(${nvcc} cuda_problem)
if(cuda_problem)
  message(WARNING "CUDA: " ${cuda_problem} "\nBuilding the CPU back end only. ${cuda_help}")
  return()
endif()

cuda_major_architectures(${nvcc} cuda_architectures)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES ${cuda_architectures})
endif()
set(CMAKE_CUDA_COMPILER ${nvcc} CACHE FILEPATH "The CUDA compiler")
enable_language(CXX)
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:--threads=0>")
set(EVOGATE_HAS_CUDA ON)
message(STATUS "CUDA: ${CUDAToolkit_VERSION}, for architectures ${CMAKE_CUDA_ARCHITECTURES}")
if(NVIDIA_SMI)
  cuda_check_this_machine("${cuda_architectures}")
endif()
