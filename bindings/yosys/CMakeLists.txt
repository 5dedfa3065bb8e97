# The Yosys plugin, as yosys/evogate.so of the build folder.
find_program(YOSYS_CONFIG yosys-config)
if(YOSYS_CONFIG)
  execute_process(COMMAND ${YOSYS_CONFIG} --datdir OUTPUT_VARIABLE yosys_data
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT EXISTS "${yosys_data}/include/kernel/yosys.h")
  message(STATUS "Yosys's headers not found (Debian's yosys-dev has them): no Yosys pass")
  return()
endif()
message(STATUS "Yosys: building its pass, for ${yosys_data}")
enable_language(CXX)

# Of Yosys's own flags, those that its headers depend on.
execute_process(COMMAND ${YOSYS_CONFIG} --cxxflags OUTPUT_VARIABLE yosys_flags)
separate_arguments(yosys_flags UNIX_COMMAND "${yosys_flags}")
list(FILTER yosys_flags INCLUDE REGEX "^-(D|I|std=)")
list(FILTER yosys_flags EXCLUDE REGEX "^-I/usr/include$")
list(TRANSFORM yosys_flags REPLACE "^-I" "-isystem")

add_library(evogate_yosys MODULE logic.cc pass.cc paths.cc)
# Its own work is slight, and Yosys's headers are slow to optimise. They need their assertions.
target_compile_options(evogate_yosys PRIVATE ${yosys_flags} -O1 -UNDEBUG -Wall -Wextra
                                             $<$<BOOL:${EVOGATE_WERROR}>:-Werror>)
target_link_libraries(evogate_yosys PRIVATE evogate_library)

set(plugins ${CMAKE_INSTALL_DATADIR}/yosys/plugins)
file(RELATIVE_PATH library_from_plugins ${CMAKE_INSTALL_PREFIX}/${plugins}
     ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(evogate_yosys PROPERTIES OUTPUT_NAME evogate PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/yosys
                      INSTALL_RPATH "$ORIGIN/${library_from_plugins};${CMAKE_INSTALL_FULL_LIBDIR}")
# Optional, because scripts/quickstart does not build it.
install(TARGETS evogate_yosys LIBRARY DESTINATION ${plugins} OPTIONAL)
# A distribution's Yosys does not look under /usr/local.
install(CODE "
  set(plugin \"\${CMAKE_INSTALL_PREFIX}/${plugins}/evogate.so\")
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr/local AND \"\$ENV{DESTDIR}\" STREQUAL \"\"
     AND EXISTS \"\${plugin}\" AND NOT EXISTS \"${yosys_data}/plugins/evogate.so\")
    execute_process(COMMAND \"${CMAKE_COMMAND}\" -E make_directory \"${yosys_data}/plugins\")
    file(CREATE_LINK \"\${plugin}\" \"${yosys_data}/plugins/evogate.so\" SYMBOLIC RESULT linked)
  endif()")
