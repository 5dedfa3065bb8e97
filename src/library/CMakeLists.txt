find_package(OpenMP REQUIRED COMPONENTS C)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(evogate_library SHARED ${sources})
target_include_directories(evogate_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(evogate_library PRIVATE evogate_series OpenMP::OpenMP_C)
if(EVOGATE_HAS_MPI)
  target_compile_definitions(evogate_library PRIVATE EVOGATE_HAS_MPI)
  target_link_libraries(evogate_library PRIVATE evogate_communicator)
endif()

set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# What ledger.c stands in for.
set(wrapped allocate try_allocate reallocate duplicate free g_free g_file_get_contents _Znwm)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)
# It is never unloaded, because GLib keeps a handler of its.
target_link_options(evogate_library PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete
                                            LINKER:--no-undefined ${wrapped})
set_target_properties(evogate_library PROPERTIES OUTPUT_NAME evogate EXPORT_NAME evogate
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports}
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
# The wheel takes this file as it is, and a build's own search path ends with the working folder.
set_target_properties(evogate_library PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
