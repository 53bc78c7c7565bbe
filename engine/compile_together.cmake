# timestep_compile_together(TARGET GROUP...)
#
# Most of a build's time goes on reading the same headers, and instantiating the same templates, for file after
# file. So the sources of each GROUP, which is a list of folders parted by commas, are compiled as one unit.
function(timestep_compile_together target)
    if(CMAKE_UNITY_BUILD) # which groups them in its own way
        return()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes a source that is included for a header, and warns of its local types.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    foreach(group IN LISTS ARGN)
        string(REPLACE "," ";" patterns ${group})
        list(TRANSFORM patterns APPEND /*.cpp)
        file(GLOB members ${patterns})
        string(MAKE_C_IDENTIFIER ${group} name)
        set_source_files_properties(${members} PROPERTIES UNITY_GROUP ${name})
    endforeach()
endfunction()
