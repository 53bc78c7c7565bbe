find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(timestep_test_support STATIC support/suite.cpp support/runs.cpp support/random_scenes.cpp)
target_link_libraries(timestep_test_support PUBLIC timestep_lessons Qt6::Test)
timestep_compile_together(timestep_test_support support)
timestep_optimise_lightly(timestep_test_support)

# A program holds many suites, since linking it once is quicker than linking one for each.
function(add_suites program)
    set(patterns ${ARGN})
    list(TRANSFORM patterns APPEND /*_test.cpp)
    file(GLOB suites CONFIGURE_DEPENDS ${patterns})
    target_sources(${program} PRIVATE ${suites})
    set_target_properties(${program} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${suites}")
    target_link_libraries(${program} PRIVATE timestep_test_support)
    timestep_compile_together(${program} ${ARGN})
    timestep_optimise_lightly(${program})
    foreach(suite IN LISTS suites)
        get_filename_component(name ${suite} NAME_WE)
        add_test(NAME ${name} COMMAND ${program} ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT $<IF:$<CONFIG:Debug>,3000,600>)
    endforeach()
endfunction()

# It links no window.
add_executable(timestep-core-tests core_main.cpp)
add_suites(timestep-core-tests engine workbench)

add_executable(timestep-tests window_main.cpp support/guides.cpp support/monkey.cpp support/pictures.cpp
    support/window_driver.cpp support/thread_sanitizer.cpp)
add_suites(timestep-tests app lessons ui)
target_link_libraries(timestep-tests PRIVATE timestep_app timestep_resources)
target_compile_definitions(timestep-tests PRIVATE TIMESTEP_PROGRAM="$<TARGET_FILE:timestep>"
    TIMESTEP_ENGINE_LIBRARY="$<TARGET_FILE:timestep_engine>" TIMESTEP_LESSONS_LIBRARY="$<TARGET_FILE:timestep_lessons>"
    TIMESTEP_WORKBENCH_LIBRARY="$<TARGET_FILE:timestep_workbench>" TIMESTEP_SOURCES="${PROJECT_SOURCE_DIR}")
add_dependencies(timestep-tests timestep)

add_test(NAME engine_package_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engine/package_test.sh ${CMAKE_CURRENT_BINARY_DIR}/package)
set_tests_properties(engine_package_test PROPERTIES TIMEOUT 900 PROCESSORS 2)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    file(READ support/thread_sanitizer.cpp wrappers)
    string(REGEX MATCHALL "_ZN[0-9A-Za-z_]+" wrapped "${wrappers}")
    list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
    target_link_options(timestep-tests PRIVATE ${wrapped})
endif()
