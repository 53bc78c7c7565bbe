# Qt brings the whole of DejaVu, in a resource of this name. The linker takes our smaller one in its place.
set(fonts DejaVuSans.ttf DejaVuSansMono.ttf)
list(TRANSFORM fonts REPLACE "(.+)" "<file alias=\"fonts/\\1\">${TIMESTEP_TYPEFACES}/\\1</file>")
string(JOIN "" fonts ${fonts})
file(CONFIGURE OUTPUT wasmfonts.qrc CONTENT "<RCC><qresource>${fonts}</qresource></RCC>")

qt_add_executable(timestep ../../app/platform/browser.cpp ${CMAKE_CURRENT_BINARY_DIR}/wasmfonts.qrc)
target_link_libraries(timestep PRIVATE timestep_app timestep_resources)
qt_import_plugins(timestep EXCLUDE_BY_TYPE iconengines imageformats)
set_target_properties(timestep PROPERTIES AUTORCC ON NO_WASM_DEFAULT_FILES ON QT_WASM_MAXIMUM_MEMORY 2GB)
target_link_options(timestep PRIVATE -Os --emit-symbol-map) # which names the functions in a profile
timestep_optimise_lightly(timestep)
