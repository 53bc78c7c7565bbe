file(GLOB_RECURSE sources CONFIGURE_DEPENDS commands/*.cpp files/*.cpp)
add_library(timestep_app STATIC ${sources})
target_link_libraries(timestep_app PUBLIC timestep_ui timestep_lessons nlohmann_json::nlohmann_json)
target_compile_definitions(timestep_app PRIVATE TIMESTEP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(timestep_app PRIVATE <nlohmann/json.hpp> <fmt/format.h> <QApplication> <QMainWindow>)
timestep_optimise_lightly(timestep_app)

add_executable(timestep main.cpp)
target_link_libraries(timestep PRIVATE timestep_app timestep_resources)
