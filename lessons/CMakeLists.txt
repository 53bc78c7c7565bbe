file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(timestep_lessons STATIC ${sources})
target_link_libraries(timestep_lessons PUBLIC timestep_workbench)
timestep_compile_together(timestep_lessons .,common,orbit,force_law,fixed_step,newton,suvat,cannon,lander
    spring,cloth,jelly,model rigid,sandbox,impulse,multi_collision,detection,pong)
