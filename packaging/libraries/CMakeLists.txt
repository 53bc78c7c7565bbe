# The small C libraries that Timestep links, built for another platform from the sources in SOURCES.
cmake_minimum_required(VERSION 3.24)
project(TimestepLibraries C)

add_library(csv STATIC ${SOURCES}/libcsv/libcsv.c)

set(gif dgif_lib egif_lib gif_err gif_hash gifalloc openbsd-reallocarray)
list(TRANSFORM gif REPLACE "(.+)" ${SOURCES}/giflib/\\1.c)
add_library(gif STATIC ${gif})

file(GLOB z ${SOURCES}/zlib/*.c)
list(FILTER z EXCLUDE REGEX "/gz[a-z]+\\.c$")
add_library(z STATIC ${z})

# Of SLEEF, only the plain C functions, which give the same bits everywhere. Its own build needs a processor that it knows.
set(libm ${SOURCES}/sleef/src/libm)
set(mkrename ${PROJECT_BINARY_DIR}/mkrename)
execute_process(COMMAND cc -o ${mkrename} ${libm}/mkrename.c COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${mkrename} cinz_ 1 1 purec OUTPUT_FILE ${PROJECT_BINARY_DIR}/renamepurec_scalar.h)
execute_process(COMMAND ${mkrename} cinz_ 1 1 double float int32_t int32_t __STDC__ purec OUTPUT_VARIABLE declarations)
file(READ ${libm}/sleeflibm_header.h.org.in header)
file(READ ${libm}/sleeflibm_footer.h.org footer)
file(CONFIGURE OUTPUT sleef.h CONTENT "${header}${declarations}${footer}" @ONLY)

add_library(sleef_deterministic OBJECT ${libm}/sleefsimddp.c)
add_library(sleef STATIC ${libm}/sleefsimddp.c ${libm}/rempitab.c $<TARGET_OBJECTS:sleef_deterministic>)
target_compile_definitions(sleef_deterministic PRIVATE DETERMINISTIC=1)
foreach(target sleef sleef_deterministic)
    target_compile_definitions(${target} PRIVATE ENABLE_PUREC_SCALAR=1 DORENAME=1 ENABLE_BUILTIN_MATH=1 SLEEF_STATIC_LIBS=1)
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -ffunction-sections)
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR} ${libm}/../common ${libm}/../arch)
endforeach()

install(TARGETS csv gif z sleef)
install(FILES ${SOURCES}/libcsv/csv.h ${SOURCES}/giflib/gif_lib.h ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h
    ${PROJECT_BINARY_DIR}/sleef.h TYPE INCLUDE)
