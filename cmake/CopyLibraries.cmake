# cmake -DGAME=FILE -DFOLDER=FOLDER -DSYSTEM=NAME -P CopyLibraries.cmake
# Copies into a release the shared libraries that Lantern brought into the game, which a player's machine may lack.

if(SYSTEM STREQUAL "Windows")
    get_filename_component(beside ${GAME} DIRECTORY)
    file(GLOB libraries ${beside}/*.dll)
elseif(SYSTEM STREQUAL "Linux")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${GAME} RESOLVED_DEPENDENCIES_VAR libraries
        PRE_INCLUDE_REGEXES "^lib(raylib|glfw|deflate|lz4|cjson|utf8proc)\\." PRE_EXCLUDE_REGEXES ".*")
endif()

foreach(library IN LISTS libraries)
    get_filename_component(name ${library} NAME)
    file(COPY_FILE ${library} ${FOLDER}/${name})
endforeach()
