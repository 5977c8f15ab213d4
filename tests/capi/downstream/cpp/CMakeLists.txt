cmake_minimum_required(VERSION 3.28)
project(game LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(mindstack 0.1 REQUIRED COMPONENTS modules)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE mindstack::modules mindstack::debugger_modules)
