cmake_minimum_required(VERSION 3.22)
project(evogate VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Evolves small verified logic circuits from truth tables")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug or Release" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same objects serve the command and the library. Hidden symbols can still be inlined.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

option(EVOGATE_CUDA "Build the CUDA back end if nvcc is found" ON)
option(EVOGATE_MPI "Run on several ranks if MPI is found" ON)
option(EVOGATE_YOSYS "Build the Yosys pass if Yosys's headers are found" ON)
option(EVOGATE_WERROR "Treat compiler warnings as errors" OFF)
option(EVOGATE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

include(cmake/Cuda.cmake)
include(cmake/Nccl.cmake)
include(CMakePackageConfigHelpers)
include(CTest)
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
if(EVOGATE_MPI)
  find_package(MPI QUIET COMPONENTS C)
  set(EVOGATE_HAS_MPI ${MPI_C_FOUND})
  if(NOT EVOGATE_HAS_MPI)
    message(STATUS "MPI not found: evogate will run as one process only")
  endif()
endif()

add_compile_definitions(_GNU_SOURCE)
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wshadow;-Wstrict-prototypes>")
if(EVOGATE_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Werror>"
                      "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()
if(EVOGATE_SANITIZE)
  # Reports need only lines, and the tests take far longer with no optimisation.
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C>:-fsanitize=address,undefined;-fno-sanitize-recover=all;-g1>"
    "$<$<AND:$<COMPILE_LANGUAGE:C>,$<CONFIG:Debug>>:-Og>")
  add_link_options(-fsanitize=address,undefined)
endif()
link_libraries(m)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)

pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)

foreach(part src/core src/starts kernels mpi io src/search src/netlist src/cells src/linear
             src/run src/series src/library src/cli)
  add_subdirectory(${part})
endforeach()
# A sanitized library cannot be loaded by a Yosys that is not.
if(EVOGATE_YOSYS AND NOT EVOGATE_SANITIZE)
  add_subdirectory(bindings/yosys)
endif()
include(cmake/Install.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
