find_package(OpenMP REQUIRED COMPONENTS C)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(CADICAL_INCLUDE_DIR ccadical.h REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(evogate_netlist STATIC ${sources})
target_include_directories(evogate_netlist SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR}
                                                          ${CADICAL_INCLUDE_DIR})
target_link_libraries(evogate_netlist PUBLIC evogate_search
                                      PRIVATE ${CADICAL_LIBRARY} stdc++ OpenMP::OpenMP_C)
