file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(timestep_lessons STATIC ${sources})
target_link_libraries(timestep_lessons PUBLIC timestep_engine)
target_precompile_headers(timestep_lessons PRIVATE <Eigen/Core> <Eigen/LU> <fmt/format.h> <functional> <map> <set>)
