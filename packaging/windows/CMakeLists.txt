enable_language(RC)

# A program on Windows either has a console or has none, so there is one of each.
foreach(program timestep timestep-cli)
    qt_add_executable(${program} ../../app/platform/windows.cpp timestep.rc)
    target_include_directories(${program} PRIVATE ${PROJECT_BINARY_DIR} .) # for the icon and the manifest
    target_link_libraries(${program} PRIVATE timestep_app timestep_resources)
    target_link_options(${program} PRIVATE -static -s -Wl,--gc-sections)
    qt_import_plugins(${program} INCLUDE Qt6::QOffscreenIntegrationPlugin EXCLUDE_BY_TYPE iconengines imageformats styles)
endforeach()
target_link_options(timestep PRIVATE -mwindows)
