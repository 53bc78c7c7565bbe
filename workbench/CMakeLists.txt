file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(timestep_workbench STATIC ${sources})
target_link_libraries(timestep_workbench
    PUBLIC Timestep::engine fmt::fmt nlohmann_json::nlohmann_json Threads::Threads PRIVATE ${LIBCSV})
target_include_directories(timestep_workbench SYSTEM PRIVATE ${FAST_FLOAT_HEADERS})
timestep_compile_together(timestep_workbench text,formula,equations lesson,run lab document code)
