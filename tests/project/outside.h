/* For tests that work as a user does, away from the checkout. */
#ifndef TESTING_OUTSIDE_H
#define TESTING_OUTSIDE_H

#include "support/testing.h"

/* CMake options under which no raylib is found. */
#define HIDE_RAYLIB "-DCMAKE_DISABLE_FIND_PACKAGE_raylib=ON -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"

/* A new empty folder among the system's temporary files, and the group teardown that removes them all. */
const char *outside_folder(void);
int remove_outside_folders(void **state);

/* What a shell command printed. The test fails, and shows that, unless the command succeeds. */
#define succeed(...) output_of_success(format(__VA_ARGS__))
const char *output_of_success(const char *command);

#endif
