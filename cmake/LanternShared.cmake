# With BUILD_SHARED_LIBS, lantern::lantern and lantern::core are one shared library that exports the public API alone.
# It is made from the objects of the static libraries, which stay for the tool and the tests.

add_library(lantern_shared SHARED $<TARGET_OBJECTS:lantern_core>)
add_library(lantern::core ALIAS lantern_shared)
set(parts lantern_core)
set(name lantern_core)
if(LANTERN_WITH_RAYLIB)
    add_library(lantern::lantern ALIAS lantern_shared)
    target_sources(lantern_shared PRIVATE $<TARGET_OBJECTS:lantern>)
    target_link_libraries(lantern_shared PUBLIC $<BUILD_INTERFACE:raylib>)
    list(APPEND parts lantern)
    set(name lantern)
endif()

foreach(part IN LISTS parts)
    target_compile_definitions(${part} PRIVATE LT_BUILDING_SHARED)
    set_target_properties(${part} PROPERTIES OUTPUT_NAME ${part}_static)
endforeach()

# Structs may grow with each release, so each release has an ABI of its own.
set_target_properties(lantern_shared PROPERTIES OUTPUT_NAME ${name} LINKER_LANGUAGE C VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(lantern_shared INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_definitions(lantern_shared INTERFACE LT_SHARED)
target_compile_features(lantern_shared INTERFACE c_std_11)
target_link_libraries(lantern_shared PRIVATE "$<BUILD_INTERFACE:${lantern_links};${lantern_system_libraries}>")

# The libraries within it stay private, and it looks for raylib beside itself.
if(WIN32)
    set_target_properties(lantern_shared PROPERTIES PREFIX "")
elseif(APPLE)
    include(CheckLinkerFlag)
    check_linker_flag(C LINKER:-exported_symbol,_main LANTERN_LINKER_PICKS_EXPORTS) # Apple's does, and zig's does not
    if(LANTERN_LINKER_PICKS_EXPORTS)
        target_link_options(lantern_shared PRIVATE LINKER:-exported_symbol,_lt_*)
    endif()
    set_target_properties(lantern_shared PROPERTIES INSTALL_RPATH @loader_path)
else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: lt_*; local: *; };\n")
    target_link_options(lantern_shared PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map")
    set_target_properties(lantern_shared PROPERTIES BUILD_RPATH $ORIGIN INSTALL_RPATH $ORIGIN)
endif()
