# Each FOLDER/test_NAME.c is a cmocka program, and the test FOLDER/NAME. A folder's other C files are helpers that its
# programs share. A FOLDER/*.cmake file adds tests of other kinds.

if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

lantern_require(cmocka)

set(LANTERN_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Public conformance files; the tests that read them are skipped if it is absent")
set(with_display ${PROJECT_SOURCE_DIR}/scripts/with-display.sh)
set(tool $<TARGET_FILE:lantern_tool>)
find_program(LANTERN_TEST_SHELL sh REQUIRED)

# Under wine, all tests share the display that scripts/windows.sh starts, and a shell reaches the tool through a script.
if(CMAKE_CROSSCOMPILING)
    set(with_display ${CMAKE_CROSSCOMPILING_EMULATOR})
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/lantern.sh
        CONTENT "#!/bin/sh\nexec ${CMAKE_CROSSCOMPILING_EMULATOR} '${tool}' \"$@\"\n"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(tool ${PROJECT_BINARY_DIR}/lantern.sh)
endif()

lantern_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
lantern_use_internals(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC lantern_core lantern::cmocka)
target_compile_definitions(test_support PUBLIC
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}" TEST_DATA_DIR="${LANTERN_TEST_DATA}"
    TOOL="${tool}" EMULATOR="${CMAKE_CROSSCOMPILING_EMULATOR} ")
target_compile_definitions(test_support PRIVATE SHELL="${LANTERN_TEST_SHELL}")
# A test that `main` does not list would never run.
target_compile_options(test_support PUBLIC $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-Werror=unused-function>)

# add_test_folder(FOLDER [WINDOW] [LINK TARGET...])
function(add_test_folder folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg WINDOW "" LINK)
    lantern_sources(helpers ${folder})
    set(programs ${helpers})
    list(FILTER programs INCLUDE REGEX "/test_[^/]*$")
    list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
    set(libraries test_support ${arg_LINK})
    if(helpers)
        add_library(${folder}_helpers STATIC ${helpers})
        lantern_use_internals(${folder}_helpers)
        target_link_libraries(${folder}_helpers PUBLIC ${libraries})
        set(libraries ${folder}_helpers)
    endif()
    foreach(program IN LISTS programs)
        string(REGEX REPLACE ".*/test_(.*)\\.c$" "\\1" name ${program})
        add_executable(test_${folder}_${name} ${program})
        lantern_use_internals(test_${folder}_${name})
        target_link_libraries(test_${folder}_${name} PRIVATE ${libraries})
        add_dependencies(test_${folder}_${name} lantern_tool)
        if(arg_WINDOW)
            add_test(NAME ${folder}/${name} COMMAND ${with_display} $<TARGET_FILE:test_${folder}_${name}>)
        else()
            add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
        endif()
        set_tests_properties(${folder}/${name} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
    file(GLOB extras CONFIGURE_DEPENDS ${folder}/*.cmake)
    foreach(extra IN LISTS extras)
        include(${extra})
    endforeach()
endfunction()

foreach(folder base formats vfs store scene save)
    add_test_folder(${folder})
endforeach()
add_library(test_commands INTERFACE)
target_include_directories(test_commands INTERFACE ${PROJECT_SOURCE_DIR}/tools/lantern)
target_link_libraries(test_commands INTERFACE lantern_commands)
add_test_folder(gen LINK test_commands)

if(LANTERN_WITH_RAYLIB)
    lantern_sources(window_sources support/window)
    add_library(test_window STATIC ${window_sources})
    lantern_use_internals(test_window)
    target_link_libraries(test_window PUBLIC test_support lantern)

    add_test_folder(types WINDOW LINK test_window)
    add_test_folder(game WINDOW LINK test_window)
    add_test_folder(tool LINK test_window test_commands)
    if(NOT WIN32)
        add_test_folder(project)
    endif()
    add_test_folder(examples WINDOW LINK test_window)
    add_subdirectory(fuzz)
    add_subdirectory(raylibs)
endif()
