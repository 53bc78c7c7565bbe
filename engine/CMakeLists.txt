# The engine is a project of its own, which needs only Eigen, Boost's headers and SLEEF. See docs/engine.md.
cmake_minimum_required(VERSION 3.24)
project(TimestepEngine VERSION 0.1.0 LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
option(TIMESTEP_ENGINE_INSTALL "Install the engine, for find_package" ${PROJECT_IS_TOP_LEVEL})

find_package(Eigen3 REQUIRED NO_MODULE GLOBAL)
find_library(SLEEF sleef REQUIRED)
find_path(SLEEF_HEADERS sleef.h REQUIRED)
find_path(BOOST_HEADERS boost/numeric/odeint.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS math/*.cpp integrate/*.cpp collide/*.cpp particles/*.cpp rigid/*.cpp)
add_library(timestep_engine STATIC ${sources})
add_library(Timestep::engine ALIAS timestep_engine)
set_target_properties(timestep_engine PROPERTIES EXPORT_NAME engine POSITION_INDEPENDENT_CODE ON)
target_compile_features(timestep_engine PUBLIC cxx_std_20)
target_link_libraries(timestep_engine PUBLIC Eigen3::Eigen PRIVATE ${SLEEF})
target_include_directories(timestep_engine SYSTEM PRIVATE ${BOOST_HEADERS} ${SLEEF_HEADERS})
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH above)
target_include_directories(timestep_engine PUBLIC $<BUILD_INTERFACE:${above}> $<INSTALL_INTERFACE:include/timestep>)

# Eigen's own vector code is fixed when compiling. As plain loops, its expressions are vectorised by the
# compiler for each instruction set in math/wide.h, and sums keep one order on all of them.
target_compile_definitions(timestep_engine
    PUBLIC EIGEN_DONT_VECTORIZE EIGEN_MAX_ALIGN_BYTES=64 EIGEN_MAX_STATIC_ALIGN_BYTES=0)
if(MSVC)
    target_compile_options(timestep_engine PUBLIC /utf-8 /fp:precise)
else()
    # A fused multiply-add rounds differently, and every processor must give the same bits. The other two change
    # no result: they let loops with roots and conditions be vectorised.
    target_compile_options(timestep_engine PUBLIC -ffp-contract=off -fno-math-errno -fno-trapping-math)
endif()

include(compile_together.cmake)
timestep_compile_together(timestep_engine math,integrate collide,rigid particles rigid/exact rigid/realtime)

if(TIMESTEP_ENGINE_INSTALL)
    include(GNUInstallDirs)
    install(TARGETS timestep_engine EXPORT engine)
    install(DIRECTORY math integrate collide particles rigid DESTINATION include/timestep/engine FILES_MATCHING PATTERN *.h)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/TimestepEngine)
    install(EXPORT engine NAMESPACE Timestep:: FILE TimestepEngineTargets.cmake DESTINATION ${package})
    install(FILES TimestepEngineConfig.cmake DESTINATION ${package})
endif()
