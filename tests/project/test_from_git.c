/* A game that names only Lantern's git address, on a machine with none of the libraries and an empty cache. */
#include "outside.h"

TEST(it_builds_releases_and_plays_from_another_folder) {
    /* A repository of its own holds the files as they are now, whether or not they have been committed. */
    const char *repository = outside_folder();
    succeed("cd '%s' && cp -R CMakeLists.txt LICENSE api cmake include scripts src tools '%s'", SOURCE_DIR, repository);
    succeed("cd '%s' && git init -q -b main && git add . && "
            "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Lantern",
            repository);

    const char *game = copy_game("game [jam]");
    succeed("cd '%s' && export LANTERN_CACHE='%s' && cmake -B build -DWAY=fetch '-DLANTERN_URL=file://%s' "
            "-DLANTERN_FETCH=ALWAYS " UNOPTIMISED " && cmake --build build --parallel 2 --target release",
            game, outside_folder(), repository);
    assert_game_runs(game, "build/game");
    send_release(game);
    assert_string_equal(succeed("cd '%s/sent' && LC_ALL=C ls", game), "NOTICES.txt\nassets.pack\ngame\n");
    assert_game_runs(game, "sent/game");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_builds_releases_and_plays_from_another_folder)};
    return cmocka_run_group_tests(tests, NULL, remove_outside_folders);
}
