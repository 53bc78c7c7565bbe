# On its own, this finds an installed engine, as your game would.
cmake_minimum_required(VERSION 3.24)
project(TimestepExamples LANGUAGES CXX)

if(NOT TARGET Timestep::engine)
    find_package(TimestepEngine REQUIRED)
endif()

foreach(example three_eulers rope hoops)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE Timestep::engine)
endforeach()
