find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(evogate_search STATIC ${sources})
target_include_directories(evogate_search SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(evogate_search PUBLIC evogate_starts evogate_kernels evogate_mpi evogate_core
                                            PkgConfig::GLIB)
