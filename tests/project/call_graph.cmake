# Lists the objects of every target that is built from src/ or tools/. Asking CMake, and not the disk, leaves out the
# objects of files that have since been moved.
set(call_graph_objects "")
foreach(directory ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tools/lantern)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(type ${target} TYPE)
        if(target MATCHES "^lantern" AND type MATCHES "^(EXECUTABLE|(STATIC|SHARED|OBJECT)_LIBRARY)$")
            # Not a fetched library, nor the sanitizers' set-up.
            set(own "$<FILTER:$<TARGET_OBJECTS:${target}>,INCLUDE,\\.dir/[./]*src/|/tools/lantern/CMakeFiles/>")
            set(own "$<FILTER:${own},EXCLUDE,/tests/support/>")
            string(APPEND call_graph_objects "$<JOIN:${own},\n>\n")
            add_dependencies(test_project_call_graph ${target})
        endif()
    endforeach()
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/objects-$<CONFIG>.txt CONTENT "${call_graph_objects}")
target_compile_definitions(test_project_call_graph PRIVATE OBJECTS="${CMAKE_CURRENT_BINARY_DIR}/objects-$<CONFIG>.txt"
    NM="${CMAKE_NM}" COMPILER="${CMAKE_C_COMPILER}")
