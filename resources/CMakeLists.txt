file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} guides/*.md icons/*.svg)
set(entries ${files})
list(TRANSFORM entries REPLACE "(.+)" "<file alias=\"\\1\">${CMAKE_CURRENT_SOURCE_DIR}/\\1</file>")
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT resources.qrc CONTENT "<RCC><qresource>\n${entries}\n</qresource></RCC>\n")

# An object library, since a linker would drop resources from a static one as unused.
add_library(timestep_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/resources.qrc)
set_target_properties(timestep_resources PROPERTIES AUTORCC ON)
target_link_libraries(timestep_resources PRIVATE Qt6::Core)
