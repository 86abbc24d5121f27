# The optional libraries as static libraries for another platform, from the sources that scripts/cross.sh unpacked.
cmake_minimum_required(VERSION 3.21)
project(libraries LANGUAGES C)

set(SOURCES "" CACHE PATH "The folder that holds libdeflate, lz4, cjson and utf8proc")

file(GLOB deflate_sources ${SOURCES}/libdeflate/lib/*.c ${SOURCES}/libdeflate/lib/*/*.c)
add_library(deflate STATIC ${deflate_sources})
target_include_directories(deflate PRIVATE ${SOURCES}/libdeflate)

add_library(lz4 STATIC ${SOURCES}/lz4/lib/lz4.c ${SOURCES}/lz4/lib/lz4hc.c)

add_library(cjson STATIC ${SOURCES}/cjson/cJSON.c)
target_compile_definitions(cjson PRIVATE CJSON_HIDE_SYMBOLS)

add_library(utf8proc STATIC ${SOURCES}/utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)

install(TARGETS deflate lz4 cjson utf8proc)
install(FILES ${SOURCES}/libdeflate/libdeflate.h ${SOURCES}/lz4/lib/lz4.h ${SOURCES}/lz4/lib/lz4hc.h
    ${SOURCES}/utf8proc/utf8proc.h DESTINATION include)
install(FILES ${SOURCES}/cjson/cJSON.h DESTINATION include/cjson)
