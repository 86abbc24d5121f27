# Libraries that were built for one platform link only with programs for which this gives the same words.
function(lantern_describe_platform out)
    set(compiler gnu)
    if(MSVC)
        set(compiler msvc ${CMAKE_C_COMPILER_ARCHITECTURE_ID} ${CMAKE_CXX_COMPILER_ARCHITECTURE_ID})
        list(REMOVE_DUPLICATES compiler)
    endif()
    string(JOIN " " words ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR} ${CMAKE_SIZEOF_VOID_P} ${compiler}
        ${CMAKE_OSX_ARCHITECTURES})
    # A compiler for another processor may be named without a toolchain file. Then only its triplet tells.
    if(CMAKE_LIBRARY_ARCHITECTURE MATCHES "^([^-]+)-" AND NOT CMAKE_MATCH_1 STREQUAL CMAKE_SYSTEM_PROCESSOR)
        string(APPEND words " ${CMAKE_LIBRARY_ARCHITECTURE}")
    endif()
    set(${out} "${words}" PARENT_SCOPE)
endfunction()
