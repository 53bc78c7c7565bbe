find_package(Bullet REQUIRED)
find_package(box2d REQUIRED)

add_executable(timestep-bench main.cpp measure.cpp cloth.cpp rigid.cpp graphs.cpp integrators.cpp playback.cpp
    chores.cpp startup.cpp)
target_link_libraries(timestep-bench PRIVATE timestep_app timestep_resources Qt6::Charts ${BULLET_LIBRARIES}
    box2d::box2d)
target_include_directories(timestep-bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})

add_executable(timestep-bench-real real_window.cpp)
target_link_libraries(timestep-bench-real PRIVATE timestep_app timestep_resources)

# The peer for starting up links nothing of ours.
add_executable(timestep-bench-empty empty_window.cpp)
target_include_directories(timestep-bench-empty PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(timestep-bench-empty PRIVATE Qt6::Widgets Qt6::Charts)
target_compile_definitions(timestep-bench PRIVATE TIMESTEP_REAL_WINDOW="$<TARGET_FILE:timestep-bench-real>"
    TIMESTEP_EMPTY_WINDOW="$<TARGET_FILE:timestep-bench-empty>")
add_dependencies(timestep-bench timestep-bench-real timestep-bench-empty)
