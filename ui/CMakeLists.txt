file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
list(FILTER sources EXCLUDE REGEX "/ui/platform/")
add_library(timestep_ui STATIC ${sources})
set_target_properties(timestep_ui PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
target_link_libraries(timestep_ui PUBLIC timestep_workbench Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg GIF::GIF ${LIBZIP})
target_compile_definitions(timestep_ui PUBLIC QT_DISABLE_DEPRECATED_BEFORE=0x060400)
timestep_compile_together(timestep_ui .,files,lecture,model,sound,guide,controls,lab chart,export,graph,scene,theme)
timestep_optimise_lightly(timestep_ui)

# Except where it works point by point or pixel by pixel.
if(NOT MSVC)
    file(GLOB rasterisers raster/*.cpp)
    set_source_files_properties(${rasterisers} export/gif_writer.cpp graph/plot.cpp scene/mesh_painter.cpp scene/crowd_painter.cpp
        PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()

target_sources(timestep_ui PRIVATE platform/${platform}/speaker.cpp)
if(EMSCRIPTEN)
    target_sources(timestep_ui PRIVATE platform/browser/file_dialogs.cpp)
    target_compile_definitions(timestep_ui PRIVATE "TIMESTEP_MONOSPACE=\"DejaVu Sans Mono\"")
elseif(WIN32)
    target_sources(timestep_ui PRIVATE platform/desktop/file_dialogs.cpp)
    target_compile_definitions(timestep_ui PRIVATE TIMESTEP_MONOSPACE="Consolas")
    target_link_libraries(timestep_ui PRIVATE winmm)
else()
    target_sources(timestep_ui PRIVATE platform/desktop/file_dialogs.cpp)
    target_compile_definitions(timestep_ui
        PRIVATE TIMESTEP_MONOSPACE="Monospace" TIMESTEP_MODULES_FROM_PROGRAM="../${CMAKE_INSTALL_LIBDIR}/timestep")

    # A module of its own, so that Qt Multimedia is loaded only when sound is switched on.
    find_package(Qt6 REQUIRED COMPONENTS Multimedia)
    add_library(timestep-sound MODULE platform/linux/sound_module.cpp)
    set_target_properties(timestep-sound PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(timestep-sound PRIVATE Qt6::Multimedia)
endif()
