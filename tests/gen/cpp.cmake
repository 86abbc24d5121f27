if(TARGET fireflies)
    add_subdirectory(${CMAKE_CURRENT_LIST_DIR}/cpp)
endif()
