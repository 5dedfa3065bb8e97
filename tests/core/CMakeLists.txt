add_library(evogate_specimens STATIC specimens.c)
target_link_libraries(evogate_specimens PUBLIC evogate_core PkgConfig::CMOCKA)

evogate_unit_test(lower evogate_specimens)
evogate_unit_test(goal evogate_specimens)
evogate_unit_test(score evogate_specimens)

# These need neither a device nor MPI, so they are built without the rest of the search.
file(GLOB starts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/search/expansion*.c
                                   ${PROJECT_SOURCE_DIR}/src/search/expressible*.c
                                   ${PROJECT_SOURCE_DIR}/src/search/quadratic*.c)
add_library(evogate_starts STATIC ${starts})
target_link_libraries(evogate_starts PUBLIC evogate_core)
evogate_unit_test(expansion evogate_starts evogate_specimens)
evogate_unit_test(quadratic evogate_starts evogate_specimens)
evogate_unit_test(expressible evogate_starts evogate_specimens)
