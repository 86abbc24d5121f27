# Each example is a folder with its own CMakeLists.txt.
