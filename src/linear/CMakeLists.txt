find_package(OpenMP REQUIRED COMPONENTS C)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(evogate_linear STATIC ${sources})
target_include_directories(evogate_linear SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(evogate_linear PUBLIC evogate_netlist PRIVATE OpenMP::OpenMP_C)
