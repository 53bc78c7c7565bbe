find_package(Qt6 REQUIRED COMPONENTS Test)

# One program holds every suite, since linking it once is quicker than linking one for each.
file(GLOB suites CONFIGURE_DEPENDS */*_test.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_executable(timestep-tests ${suites} ${support})
set_target_properties(timestep-tests PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${suites}")
target_link_libraries(timestep-tests PRIVATE timestep_app timestep_resources Qt6::Test)
target_compile_definitions(timestep-tests PRIVATE TIMESTEP_PROGRAM="$<TARGET_FILE:timestep>"
    TIMESTEP_ENGINE_LIBRARY="$<TARGET_FILE:timestep_engine>" TIMESTEP_LESSONS_LIBRARY="$<TARGET_FILE:timestep_lessons>"
    TIMESTEP_SOURCES="${PROJECT_SOURCE_DIR}")
target_precompile_headers(timestep-tests PRIVATE <QtWidgets> <QTest> <fmt/format.h> <deque> <random> <set>)
timestep_optimise_lightly(timestep-tests)
add_dependencies(timestep-tests timestep)

foreach(suite IN LISTS suites)
    get_filename_component(name ${suite} NAME_WE)
    add_test(NAME ${name} COMMAND timestep-tests ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endforeach()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    file(READ support/thread_sanitizer.cpp wrappers)
    string(REGEX MATCHALL "_ZN[0-9A-Za-z_]+" wrapped "${wrappers}")
    list(TRANSFORM wrapped PREPEND "LINKER:--wrap=")
    target_link_options(timestep-tests PRIVATE ${wrapped})
endif()
