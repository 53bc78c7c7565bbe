file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(timestep_engine STATIC ${sources})
target_link_libraries(timestep_engine PUBLIC Eigen3::Eigen fmt::fmt Threads::Threads PRIVATE ${MUPARSER} ${LIBCSV} ${SLEEF})
target_include_directories(timestep_engine SYSTEM PUBLIC ${BOOST_HEADERS})

# Eigen's own vector code is fixed when compiling. As plain loops, its expressions are vectorised by the
# compiler for each instruction set in math/wide.h, and sums keep one order on all of them.
target_compile_definitions(timestep_engine
    PUBLIC EIGEN_DONT_VECTORIZE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=0)
target_precompile_headers(timestep_engine PRIVATE <fmt/format.h> <algorithm> <functional> <map> <set>)
