evogate_unit_test(options evogate_run evogate_specimens)

add_library(evogate_driver STATIC driver.c)
target_link_libraries(evogate_driver PUBLIC evogate_run evogate_specimens)
evogate_unit_test(library evogate_driver)
evogate_unit_test(deadlines evogate_driver)
evogate_unit_test(lock evogate_driver)
target_link_options(test_lock PRIVATE LINKER:--wrap=flock,--wrap=fcntl,--wrap=g_file_get_contents)
evogate_unit_test(spot_check evogate_run evogate_specimens)
