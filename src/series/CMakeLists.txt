find_package(OpenMP REQUIRED COMPONENTS C)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(evogate_series STATIC ${sources})
target_link_libraries(evogate_series PUBLIC evogate_run PRIVATE OpenMP::OpenMP_C)
