file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(evogate_core STATIC ${sources})
