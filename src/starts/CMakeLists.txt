file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(evogate_starts STATIC ${sources})
target_link_libraries(evogate_starts PUBLIC evogate_core)
