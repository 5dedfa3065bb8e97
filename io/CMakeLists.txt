pkg_check_modules(JSONC REQUIRED IMPORTED_TARGET json-c)
include(${PROJECT_SOURCE_DIR}/cmake/Hdf5.cmake)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(evogate_io STATIC ${sources})
target_include_directories(evogate_io SYSTEM PUBLIC ${CSV_INCLUDE_DIR})
target_link_libraries(evogate_io PUBLIC evogate_core PkgConfig::GLIB PkgConfig::JSONC
                                        evogate_hdf5 ${CSV_LIBRARY})
