add_executable(platformer main.c)
target_link_libraries(platformer PRIVATE lantern::lantern)
lantern_compile_strictly(platformer)
lantern_add_assets(platformer assets)
