if(MSVC)
    add_compile_options(/W4)
else()
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
endif()

# Widget code gains nothing from -O3, and builds much sooner without it. In a browser, its size is what counts.
function(timestep_optimise_lightly target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:$<IF:$<PLATFORM_ID:Emscripten>,-Oz,-O1>>)
    endif()
endfunction()

if(EMSCRIPTEN)
    add_compile_options(-fwasm-exceptions -msimd128 -Wno-pass-failed -Wno-shorten-64-to-32) # its sizes have 32 bits
elseif(MINGW)
    # GCC misaligns the AVX registers that it spills on Windows (its bug 54412).
    add_compile_options(-Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
    add_compile_definitions(NOMINMAX SLEEF_STATIC_LIBS ZIP_STATIC)
endif()
