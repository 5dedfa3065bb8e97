cmake_minimum_required(VERSION 3.22)
project(adder LANGUAGES C)

find_package(evogate 0.1 REQUIRED)
add_executable(adder adder.c)
target_link_libraries(adder PRIVATE evogate::evogate)
