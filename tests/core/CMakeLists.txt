add_library(evogate_specimens STATIC specimens.c)
target_link_libraries(evogate_specimens PUBLIC evogate_core PkgConfig::CMOCKA)

evogate_unit_test(lower evogate_specimens)
evogate_unit_test(goal evogate_specimens)
evogate_unit_test(score evogate_specimens)
