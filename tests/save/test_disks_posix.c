/* Saves among real processes, kills, limits and permissions. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): strict C11 hides POSIX */

#include "save/saving.h"
#include "support/random.h"

#include "base/file.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static void save_old(void) {
    move_to_new_home();
    start_run(NULL);
    write_numbered("slot", 0);
    end_run();
}

/* Another copy of the game, which writes saves with these numbers. With no rounds it goes on until it is killed. */
static pid_t start_copy(int first, int last, int rounds) {
    const pid_t copy = fork();
    require(copy >= 0);
    if (copy > 0) return copy;
    alarm(60);
    start_run(NULL);
    for (int round = 0; rounds == 0 || round < rounds; round++) {
        write_numbered("slot", first + round % (last - first + 1));
        if (lt_save_wait(store, "slot") != LT_OK) _exit(1);
    }
    end_run();
    _exit(reports.count);
}

TEST(after_a_kill_at_any_moment_the_save_is_whole_and_no_drafts_pile_up) {
    save_old();
    uint64_t random = 1;
    int changes = 0;
    for (int kills = 0, before = 0; changes < 25; kills++) {
        assert_true(kills < 2000);
        const pid_t copy = start_copy(1 + kills % 100, 250, 0);
        usleep((useconds_t)random_below(&random, 8000 + 200 * kills));
        kill(copy, SIGKILL);
        int status = 0;
        waitpid(copy, &status, 0);
        assert_true(WIFSIGNALED(status));
        start_run(NULL);
        const int now = read_numbered("slot");
        changes += now != before;
        before = now;
        assert_string_equal(list(NULL), "slot|");
        end_run();
    }
    start_run(NULL);
    save("slot", "last");
    assert_string_equal(files(), "slot.save|");
    end_run();
}

TEST(two_copies_that_write_one_save_never_mix_their_bytes) {
    save_old();
    const pid_t copies[] = {start_copy(1, 100, 100), start_copy(101, 200, 100)};
    start_run(NULL);
    for (size_t i = 0; i < LT_COUNT(copies); i++) {
        int status = 0;
        while (waitpid(copies[i], &status, WNOHANG) == 0) {
            read_numbered("slot");
            lt_store_update(store);
        }
        assert_int_equal(status, 0);
    }
    assert_int_equal(read_numbered("slot") % 100, 0);
    assert_string_equal(files(), "slot.save|");
    end_run();
}

TEST(write_that_finds_no_room_is_reported_even_at_the_end_of_the_store) {
    save_old();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max});
    start_run(NULL);
    write_numbered("slot", 1);
    end_run();
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(reports.count, 1);
    assert_int_equal(reports.last_status, LT_IO_ERROR);

    start_run(NULL);
    assert_int_equal(read_numbered("slot"), 0);
    assert_string_equal(files(), "slot.save|");
    end_run();
}

TEST(data_folder_follows_the_environment_and_is_private) {
#ifdef __APPLE__
    skip();
#endif
    const char *home = scratch_folder(), *other = scratch_folder();
    const char *const cases[][2] = {{NULL, format("%s/.local/share", home)},
                                    {"", format("%s/.local/share", home)},
                                    {"relative", format("%s/.local/share", home)},
                                    {format("%s/new/", other), format("%s/new", other)}};
    set_variable("HOME", home);
    for (size_t i = 0; i < LT_COUNT(cases); i++) {
        set_variable("XDG_DATA_HOME", cases[i][0]);
        start_run(NULL);
        assert_int_equal(save(format("%zu", i), "text"), LT_OK);
        end_run();
        assert_true(file_exists(format("%s/My Studio/Moth/%zu.save", cases[i][1], i)));
        struct stat status;
        assert_int_equal(stat(cases[i][1], &status), 0);
        assert_int_equal(status.st_mode & 0777, 0700);
    }

    set_variable("HOME", NULL);
    set_variable("XDG_DATA_HOME", NULL);
    start_run(NULL);
    assert_int_equal(save("slot", "text"), LT_IO_ERROR);
    assert_contains(reports.last, "set HOME");
    end_run();
}

TEST(link_that_leads_round_in_a_circle_lists_each_save_once) {
    save_old();
    assert_int_equal(symlink(".", format("%s/again", folder)), 0);
    start_run(NULL);
    assert_string_equal(list(NULL), "slot|");
    end_run();
}

TEST(read_only_folder_gives_a_status_and_a_report_and_the_old_save_stays) {
    save_old();
    if (!obey_permissions()) skip();
    chmod(folder, 0500);
    start_run(NULL);
    write_numbered("slot", 1);
    update_until(store, reports.count > 0);
    assert_contains(reports.last, "Moth/slot.save' cannot be written: Permission denied");
    assert_int_equal(lt_save_status(store, "slot"), LT_IO_ERROR);
    lt_save_remove(store, "slot");
    assert_int_equal(lt_save_wait(store, "slot"), LT_IO_ERROR);
    assert_int_equal(save("inner/slot", "text"), LT_IO_ERROR);
    assert_int_equal(read_numbered("slot"), 0);
    assert_int_equal(reports.count, 3);

    /* Taking this for a first run would invite the game to start anew. */
    chmod(folder, 0);
    assert_string_equal(load("slot"), lt_status_name(LT_IO_ERROR));
    assert_string_equal(list(NULL), lt_status_name(LT_IO_ERROR));
    chmod(folder, 0700);
    assert_int_equal(save("slot", "new"), LT_OK);
    end_run();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_a_kill_at_any_moment_the_save_is_whole_and_no_drafts_pile_up),
        cmocka_unit_test(two_copies_that_write_one_save_never_mix_their_bytes),
        cmocka_unit_test(write_that_finds_no_room_is_reported_even_at_the_end_of_the_store),
        cmocka_unit_test(data_folder_follows_the_environment_and_is_private),
        cmocka_unit_test(link_that_leads_round_in_a_circle_lists_each_save_once),
        cmocka_unit_test(read_only_folder_gives_a_status_and_a_report_and_the_old_save_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
