/* For tests that work as a user does, away from the checkout. */
#ifndef TESTING_OUTSIDE_H
#define TESTING_OUTSIDE_H

#include "support/testing.h"

/* What the game in tests/project/game prints. */
#define GAME_SAYS "hello 250 160 30\n"

/* CMake options: this build's own package, and the quickest compile. */
#define THIS_BUILD "-DWAY=package '-Dlantern_DIR=" BUILD_DIR "'"
#define UNOPTIMISED "-DCMAKE_BUILD_TYPE=None"

/* A new empty folder among the system's temporary files, and the group teardown that removes them all. */
const char *outside_folder(void);
int remove_outside_folders(void **state);

/* A shell command's result. Whatever it fetches comes from the archives that the set-up left in the cache. */
#define attempt(...) run_outside(format(__VA_ARGS__))
Run run_outside(const char *command);

/* What a shell command printed. The test fails, and shows that, unless the command succeeds. */
#define succeed(...) output_of_success(format(__VA_ARGS__))
const char *output_of_success(const char *command);

/* Fails the test unless the command failed with one error of CMake's. Returns that, with single spaces. */
const char *only_error(Run result);

/* A copy of tests/project/game, in a new folder of this name. */
const char *copy_game(const char *name);

/* Configures and builds such a copy in its folder `build`, and returns `game`. */
const char *build_game(const char *game, const char *options);

/* Starts the program from another folder, and checks what it drew. */
void assert_game_runs(const char *folder, const char *program);

/* Builds the release, moves it to the game's folder `sent`, and removes the assets and the build. */
void send_release(const char *game);

#endif
