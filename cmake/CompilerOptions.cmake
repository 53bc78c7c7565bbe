include_directories(${PROJECT_SOURCE_DIR})

if(MSVC)
    add_compile_options(/W4 /utf-8 /fp:precise)
else()
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
        # A fused multiply-add rounds differently, and every processor must give the same bits.
        -ffp-contract=off
        # Neither changes a result. They let loops with roots and conditions be vectorised.
        -fno-math-errno -fno-trapping-math)
endif()

# Widget code gains nothing from -O3, and builds much sooner without it.
function(timestep_optimise_lightly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
    endif()
endfunction()
