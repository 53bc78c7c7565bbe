file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} guides/*.md chapters/*.md icons/*.svg lectures/*.timestep)
set(entries ${files})
list(TRANSFORM entries REPLACE "(.+)" "<file alias=\"\\1\">${CMAKE_CURRENT_SOURCE_DIR}/\\1</file>")

# The manual, and the sources that chapters quote.
file(GLOB others CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../docs/*.md)
list(APPEND others engine/integrate/explicit.h engine/rigid/realtime/contact_equations.h engine/particles/xpbd.cpp
    engine/particles/self_collision.cpp engine/collide/broad_phase.h lessons/fixed_step/fixed_step.cpp)
list(TRANSFORM others REPLACE "(.+)" "<file alias=\"\\1\">${PROJECT_SOURCE_DIR}/\\1</file>")
list(APPEND entries ${others})

# A browser and Windows have no Inter, so their scripts name a folder of it.
if(TIMESTEP_TYPEFACES)
    file(GLOB typefaces RELATIVE ${TIMESTEP_TYPEFACES} ${TIMESTEP_TYPEFACES}/*.otf)
    list(TRANSFORM typefaces REPLACE "(.+)" "<file alias=\"typefaces/\\1\">${TIMESTEP_TYPEFACES}/\\1</file>")
    list(APPEND entries ${typefaces})
endif()
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT resources.qrc CONTENT "<RCC><qresource>\n${entries}\n</qresource></RCC>\n")

# An object library, since a linker would drop resources from a static one as unused.
add_library(timestep_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/resources.qrc)
set_target_properties(timestep_resources PROPERTIES AUTORCC ON AUTORCC_OPTIONS --no-compress)
target_link_libraries(timestep_resources PRIVATE Qt6::Core)
