if(EMSCRIPTEN) # its shader is written for the desktop's OpenGL
    return()
endif()
add_executable(post_processing main.c)
target_link_libraries(post_processing PRIVATE lantern::lantern)
lantern_compile_strictly(post_processing)
lantern_add_assets(post_processing assets)
