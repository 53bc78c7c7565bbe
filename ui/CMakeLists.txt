file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(timestep_ui STATIC ${sources})
set_target_properties(timestep_ui PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
target_link_libraries(timestep_ui PUBLIC timestep_engine Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
target_compile_definitions(timestep_ui PUBLIC QT_DISABLE_DEPRECATED_BEFORE=0x060400)
target_precompile_headers(timestep_ui PRIVATE <QtWidgets> <fmt/format.h> <deque> <set> <variant>)
timestep_optimise_lightly(timestep_ui)
target_compile_definitions(timestep_ui PRIVATE TIMESTEP_MODULES_FROM_PROGRAM="../${CMAKE_INSTALL_LIBDIR}/timestep")

# Except where it works point by point or pixel by pixel.
if(NOT MSVC)
    file(GLOB rasterisers raster/*.cpp)
    set_source_files_properties(${rasterisers} graph/plot.cpp scene/mesh_painter.cpp scene/crowd_painter.cpp
        PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
endif()
