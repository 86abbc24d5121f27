#include "outside.h"

static const char *root;

const char *outside_folder(void) {
    static int count;
    if (!root) root = succeed("printf %%s \"$(mktemp -d)\"");
    const char *folder = format("%s/%d", root, ++count);
    succeed("mkdir '%s'", folder);
    return folder;
}

int remove_outside_folders(void **state) {
    (void)state;
    return root ? run("rm -rf '%s'", root).status : 0;
}

Run run_outside(const char *command) {
    return run("unset MAKEFLAGS MAKELEVEL; export 'LANTERN_MIRROR=%s/archives' no_proxy=127.0.0.1; %s", cache_folder(),
               command);
}

const char *output_of_success(const char *command) {
    const Run result = run_outside(command);
    if (result.status != 0) {
        fprintf(stderr, "%s%s", result.out, result.err);
        fail_msg("exit status %d from: %s", result.status, command);
    }
    return result.out;
}

const char *only_error(Run result) {
    assert_int_not_equal(result.status, 0);
    const char *error = strstr(result.err, "CMake Error");
    if (!error) fail_msg("%s", result.err);
    require(error != NULL);
    assert_lacks(error + 1, "CMake Error");

    LtBuffer text = {0};
    for (const char *c = error; *c; c++) {
        const bool is_space = *c == ' ' || *c == '\n';
        if (!is_space || !strchr(" \n", c[1])) lt_buffer_append(&text, is_space ? " " : c, 1);
    }
    return (const char *)keep_bytes(&text).data;
}

const char *copy_game(const char *name) {
    const char *game = format("%s/%s", outside_folder(), name);
    succeed("mkdir -p '%s' && cp -R '%s/tests/project/game/.' '%s'", game, SOURCE_DIR, game);
    return game;
}

const char *build_game(const char *game, const char *options) {
    succeed("cd '%s' && cmake -S . -B build %s && cmake --build build --parallel 2", game, options);
    return game;
}

void assert_game_runs(const char *folder, const char *program) {
    assert_contains(succeed("cd / && '%s/scripts/with-display.sh' '%s/%s'", SOURCE_DIR, folder, program), GAME_SAYS);
}

void send_release(const char *game) {
    succeed("cd '%s' && cmake --build build --target release && mv build/release/game sent && rm -r assets build",
            game);
}
