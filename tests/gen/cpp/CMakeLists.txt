# The example is compiled again, so that the test can call its `main` and press its keys.
enable_language(CXX)
set(example ${PROJECT_SOURCE_DIR}/examples/cpp)
add_executable(test_gen_cpp test_cpp.cpp ${example}/main.cpp)
set_source_files_properties(${example}/main.cpp PROPERTIES
    COMPILE_DEFINITIONS "main=example_main;IsKeyPressed=scripted_key")
set_target_properties(test_gen_cpp PROPERTIES CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
target_link_libraries(test_gen_cpp PRIVATE test_support lantern::lantern)
lantern_add_assets(test_gen_cpp ${example}/assets NAMESPACES)

add_test(NAME gen/cpp COMMAND ${with_display} $<TARGET_FILE:test_gen_cpp>)
set_tests_properties(gen/cpp PROPERTIES TIMEOUT 300 ENVIRONMENT LANTERN_STRICT=1)
