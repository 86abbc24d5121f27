# The unfilter in each of its forms, and the decoder against libpng.

set(unfilter_sources ${CMAKE_CURRENT_LIST_DIR}/png/unfilter.c ${PROJECT_SOURCE_DIR}/src/types/pixels/parse/png_unfilter.c)
foreach(form native scalar)
    add_executable(test_formats_unfilter_${form} ${unfilter_sources})
    lantern_use_internals(test_formats_unfilter_${form})
    target_include_directories(test_formats_unfilter_${form} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    add_test(NAME formats/unfilter_${form} COMMAND test_formats_unfilter_${form})
endforeach()
target_compile_definitions(test_formats_unfilter_scalar PRIVATE LT_NO_VECTOR)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME formats/unfilter_neon
    COMMAND sh ${CMAKE_CURRENT_LIST_DIR}/png/neon.sh ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/unfilter_neon)
set_tests_properties(formats/unfilter_neon PROPERTIES LABELS builds SKIP_RETURN_CODE 77)

find_package(PNG QUIET)
if(PNG_FOUND)
    add_executable(test_formats_libpng ${CMAKE_CURRENT_LIST_DIR}/png/libpng.c)
    lantern_use_internals(test_formats_libpng)
    target_link_libraries(test_formats_libpng PRIVATE test_support PNG::PNG)
    add_test(NAME formats/libpng COMMAND test_formats_libpng)
else()
    add_test(NAME formats/libpng COMMAND ${LANTERN_TEST_SHELL} -c "echo '[ DATA     ] needs libpng'; exit 77")
    set_tests_properties(formats/libpng PROPERTIES SKIP_RETURN_CODE 77)
endif()
