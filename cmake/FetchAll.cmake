# cmake -P FetchAll.cmake
# Fetches every library's source into the cache, so that later builds need no network.

include("${CMAKE_CURRENT_LIST_DIR}/LanternLibraries.cmake")
get_property(names GLOBAL PROPERTY lantern_rows)
foreach(name IN LISTS names)
    lantern_fetch(${name} folder)
endforeach()
