/* Records a game through a private PulseAudio, in real time, and looks for gaps and clicks in its music.
 *
 * The music is a steady tone on the left. On the right the same tone plays from one whole sound, which nothing has to
 * feed. A flaw on the right is the machine's, so that take proves nothing and is made again. */
#include "support/audio_files.h"
#include "support/window/window.h"

#include "base/file.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RATE = 48000, FRAME_BYTES = 2 * sizeof(float), LEFT = 0, RIGHT = 1, PICTURES = 20, TAKES = 6 };

static const char *folder, *tape;
static pid_t server, recorder;
static Reports reports;

/* The child ends with the test, however that ends. */
static pid_t spawn(const char *command) {
    const char *line = format("exec setpriv --pdeathsig KILL %s 2>'%s/log'", command, folder);
    const pid_t child = fork();
    if (child == 0) _exit(execl("/bin/sh", "sh", "-c", line, (char *)NULL));
    return child;
}

static void end_process(pid_t process) {
    if (process > 0 && kill(process, SIGKILL) == 0) waitpid(process, NULL, 0);
}

static void start_server(void) {
    /* Where it is allowed, other work on the machine gives way, as it does for a desktop's sound server. */
    setpriority(PRIO_PROCESS, 0, -15);
    folder = scratch_folder();
    tape = format("%s/tape", folder);
    set_variable("HOME", folder);
    set_variable("XDG_CONFIG_HOME", folder);
    set_variable("PULSE_RUNTIME_PATH", folder);
    set_variable("PULSE_SERVER", format("unix:%s/socket", folder));
    set_variable("PULSE_LATENCY_MSEC", "100");
    server = spawn(format("pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no --disable-shm=yes "
                          "-L 'module-null-sink sink_name=null rate=%d format=float32le norewinds=1' "
                          "-L 'module-native-protocol-unix auth-anonymous=1 socket=%s/socket'",
                          RATE, folder));
    for (int tries = 0; tries < 2000 && lt_file_info(format("%s/socket", folder)).kind == LT_FILE_MISSING; tries++)
        pause_ms(10);
    recorder = spawn(format("parec -d null.monitor --latency-msec=20 --format=float32le --rate=%d >'%s'", RATE, tape));
}

/* ---- The game ---- */

static LtMusicId music_id(const LtScene *scene) {
    return lt_music_id(lt_scope_store(scene->assets), "assets/music.wav");
}

static void load_music(LtScene *scene) {
    lt_acquire(scene->assets, music_id(scene));
}

static void play_music(LtScene *scene) {
    lt_music_play(scene->assets, music_id(scene), &(LtPlayOptions){.pan = -1});
}

static void load_pictures(LtScene *scene) {
    lt_acquire_glob(scene->assets, "assets/*.png");
}

static const LtSceneDef title = {.name = "title", .load = load_music, .enter = play_music};
static const LtSceneDef level = {.name = "level", .load = load_pictures};
static const LtSceneDef ending = {.name = "ending", .load = load_music, .enter = play_music};

static void play_until(LtGame *game, const LtSceneDef *def) {
    if (lt_game_scene(game)) lt_scene_switch(lt_game_scene(game), def, &(LtSwitch){.fade = 0.2F});
    while (!lt_game_scene(game) || lt_game_scene(game)->def != def || lt_scene_is_changing(lt_game_scene(game))) {
        assert_true(lt_game_frame(game));
    }
}

static void change_scenes_and_sleep(LtGame *game) {
    play_until(game, &level);
    assert_true(lt_store_stats(lt_game_store(game)).resident_bytes > (size_t)PICTURES * 2048 * 2048 * 4);
    pause_ms(1000);
    play_until(game, &ending);
}

/* What a game without Lantern does, to show that the recording can tell. */
static void feed_by_hand_and_sleep(LtGame *game) {
    const Music music = lt_load_music(lt_game_assets(game), "assets/music.wav");
    SetMusicPan(music, -1);
    PlayMusicStream(music);
    UpdateMusicStream(music);
    lt_voice_stop(lt_music_voice(lt_game_store(game)), 0);
    pause_ms(1000);
    UpdateMusicStream(music);
}

/* ---- The tape ---- */

typedef struct Flaws {
    size_t silent_frames, clicks;
} Flaws;

/* Three samples in a row of a pure tone satisfy a linear rule, which a click breaks and silence does not. */
static Flaws find_flaws(const float *samples, size_t first, size_t end, int side) {
    const double twice_cosine = 2 * cos(2.0 * PI * TONE_HZ / RATE);
    Flaws flaws = {0};
    for (const float *now = samples + 2 * first + side; now < samples + 2 * end; now += 2) {
        flaws.silent_frames += fabsf(now[0]) + fabsf(now[-2]) < 0.005F;
        flaws.clicks += fabs(now[0] - twice_cosine * now[-2] + now[-4]) > 0.005;
    }
    return flaws;
}

static bool is_clean(Flaws flaws) {
    return flaws.silent_frames == 0 && flaws.clicks == 0;
}

/* Lets half a second more reach the tape, which is more than is ever on its way there. Returns the tape's length. */
static size_t run_on(LtGame *game) {
    const size_t end = (size_t)lt_file_info(tape).size / FRAME_BYTES + RATE / 2;
    for (int frames = 0; lt_file_info(tape).size < end * FRAME_BYTES; frames++) {
        if (frames > 1200) fail_msg("nothing is recorded: %s", read_text(format("%s/log", folder)));
        lt_game_frame(game);
    }
    return end;
}

static void record(void (*act)(LtGame *game), Flaws flaws[2]) {
    LtGame *game = lt_game_create(
        &(LtGameDesc){.width = 64,
                      .height = 64,
                      .root = folder,
                      .first_scene = &title,
                      .store = {.warm_bytes = LT_NO_WARM_CACHE, .report = record_report, .report_user = &reports}});
    require(game && IsAudioDeviceReady());
    const Sound reference = lt_load_sound(lt_game_assets(game), "assets/reference.wav");
    SetSoundPan(reference, 1);
    PlaySound(reference);
    play_until(game, &title);

    const size_t first = run_on(game);
    act(game);
    const size_t end = run_on(game);
    lt_game_destroy(game);

    const LtBytes recorded = read_file(tape);
    assert_true(end - first > RATE);
    for (int side = LEFT; side <= RIGHT; side++)
        flaws[side] = find_flaws((const void *)recorded.data, first, end, side);
    assert_string_equal(reports.all, "");
}

static Flaws music_flaws(void (*act)(LtGame *game)) {
    Flaws flaws[2];
    for (int take = 0; take < TAKES; take++) {
        record(act, flaws);
        if (is_clean(flaws[RIGHT])) return flaws[LEFT];
    }
    fail_msg("this machine cannot play even a whole sound cleanly: %zu silent frames, %zu clicks",
             flaws[RIGHT].silent_frames, flaws[RIGHT].clicks);
    return flaws[LEFT];
}

TEST(music_has_no_gap_across_scenes_while_pictures_load_or_while_the_game_sleeps) {
    const LtBytes picture = read_file(write_png(folder, "assets/0.png", 2048, 2048, ORANGE));
    for (int i = 1; i < PICTURES; i++) write_file(folder, format("assets/%d.png", i), picture.data, picture.size);
    const Flaws flaws = music_flaws(change_scenes_and_sleep);
    assert_int_equal(flaws.silent_frames, 0);
    assert_int_equal(flaws.clicks, 0);
}

TEST(music_that_the_game_feeds_itself_has_a_gap_that_the_recording_shows) {
    assert_true(music_flaws(feed_by_hand_and_sleep).silent_frames > RATE / 10);
}

static void play_the_loop(LtGame *game) {
    const LtMusicId id = lt_music_id(lt_game_store(game), "assets/loop.ogg");
    assert_int_equal(lt_asset_wait(lt_game_assets(game), id), LT_OK);
    lt_music_play(lt_game_assets(game), id, &(LtPlayOptions){.pan = -1});
    pause_ms(1500);
}

TEST(every_sample_of_an_intro_and_its_loop_is_recorded_in_order) {
    enum { LOOP_START = 7001, LOOP_END = 20012, MATCHED = 32, CHECKED = RATE * 5 / 4 };
    const LtBytes ogg =
        encode(noise_wav(30000, RATE, 0, 0), "oggenc -Q -c LOOPSTART=7001 -c LOOPEND=20012 in.wav -o -");
    write_file(folder, "assets/loop.ogg", ogg.data, ogg.size);
    const int16_t *expected = (const void *)encode(ogg, "oggdec -Q -R in.wav -o -").data;
    music_flaws(play_the_loop);

    /* The last place where the intro starts belongs to the clean take. */
    const LtBytes recorded = read_file(tape);
    const float *samples = (const void *)recorded.data;
    size_t start = recorded.size / FRAME_BYTES - CHECKED;
    for (size_t same = 0; same < MATCHED;) {
        same = fabsf(samples[2 * (start + same)] * 32768 - (float)expected[same]) <= 1 ? same + 1 : 0;
        if (same == 0) require(start-- > 0);
    }
    for (size_t at = 0, frame = 0; at < CHECKED; at++, frame = frame + 1 == LOOP_END ? LOOP_START : frame + 1) {
        assert_float_equal(samples[2 * (start + at)] * 32768, expected[frame], 1);
    }
}

static int write_tones(void) {
    const LtBytes music = tone_wav(1, RATE);
    write_file(folder, "assets/music.wav", music.data, music.size);
    return run("cd '%s/assets' && sox music.wav reference.wav repeat 59", folder).status;
}

int main(void) {
    if (run("command -v pulseaudio && command -v parec && command -v setpriv").status != 0) return SKIPPED;
    SetTraceLogLevel(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_has_no_gap_across_scenes_while_pictures_load_or_while_the_game_sleeps),
        cmocka_unit_test(music_that_the_game_feeds_itself_has_a_gap_that_the_recording_shows),
        cmocka_unit_test(every_sample_of_an_intro_and_its_loop_is_recorded_in_order),
    };
    start_server();
    const int failures = write_tones() == 0 ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
    end_process(recorder);
    end_process(server);
    return failures;
}
