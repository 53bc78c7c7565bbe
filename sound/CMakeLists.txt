# A module of its own, so that Qt Multimedia is loaded only when sound is switched on.
add_library(timestep-sound MODULE speaker.cpp)
set_target_properties(timestep-sound PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(timestep-sound PRIVATE Qt6::Multimedia)
