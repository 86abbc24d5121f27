/* Fails each allocation and each read in turn, for every built-in type, from each kind of mount. */
#include "support/faults.h"
#include "support/node.h"
#include "support/scarce_memory.h"
#include "types/samples.h"

enum { FOLDER, ZIP, PACK, ROOT_COUNT };
static const char *roots[ROOT_COUNT];

static int set_up(void **state) {
    if (open_window(state) != 0) return -1;
    InitAudioDevice();
    const char *archives = scratch_folder();
    roots[FOLDER] = scratch_folder();
    roots[ZIP] = format("%s/assets.zip", archives);
    roots[PACK] = format("%s/assets.pack", archives);
    write_samples(roots[FOLDER]);
    const Run made = run("'%s' pack '%s' --out '%s' && cd '%s' && zip -qr9 '%s' .", TOOL, roots[FOLDER], roots[PACK],
                         roots[FOLDER], roots[ZIP]);
    assert_string_equal(made.err, "");
    return made.status;
}

static int tear_down(void **state) {
    if (IsAudioDeviceReady()) CloseAudioDevice();
    return close_window(state);
}

static LtStoreDesc recording_desc(LtAllocator allocator) {
    reports = (Reports){0};
    return (LtStoreDesc){
        .workers = LT_NO_WORKERS, .allocator = allocator, .report = record_report, .report_user = &reports};
}

/* ---- Loading ----------------------------------------------------------------------------------------------------- */

typedef struct Fault {
    void (*arm)(LtStore *store, Heap *heap, long turn);
    bool (*has_struck)(const Heap *heap);
    const char *cause;
} Fault;

static void arm_allocation(LtStore *store, Heap *heap, long turn) {
    (void)store;
    heap->fail_at = heap->calls + turn;
}

static bool allocation_has_failed(const Heap *heap) {
    return heap->calls >= heap->fail_at;
}

static void arm_read(LtStore *store, Heap *heap, long turn) {
    (void)heap;
    fail_a_read(store, turn);
}

static bool a_read_has_failed(const Heap *heap) {
    (void)heap;
    return read_has_failed();
}

static const Fault no_memory = {arm_allocation, allocation_has_failed, "out of memory"};
static const Fault bad_read = {arm_read, a_read_has_failed, "injected fault"};

typedef struct Outcome {
    bool struck;
    LtStatus status;
    size_t bytes;
} Outcome;

/* Loads the sample and then loads it again, as a hot reload does, with the fault due at some point in the two. */
static Outcome load_with_fault(const char *mount, Sample sample, Fault fault, long turn) {
    Heap heap = {0};
    const LtStoreDesc desc = recording_desc(heap_allocator(&heap));
    LtStore *store = lt_store_open(mount, &desc);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *id = lt_asset_id(store, sample.type->name, sample.name);
    fault.arm(store, &heap, turn);

    Outcome outcome = {.status = lt_asset_wait(scope, id)};
    if (!fault.has_struck(&heap)) {
        lt_asset_reload(scope, id);
        settle(store);
        assert_int_equal(lt_asset_status(scope, id), LT_OK);
    }
    outcome.struck = fault.has_struck(&heap);
    lt_scope_asset_count(scope, &outcome.bytes);
    assert_non_null(lt_asset_value(scope, sample.type, id));

    lt_scope_destroy(scope);
    lt_store_destroy(store);
    if (heap.living != 0) fail_msg("%s from %s leaks at turn %ld", sample.name, mount, turn);
    return outcome;
}

/* A fault is either reported with its cause, or leaves the asset as it would have been. */
static void fail_in_turn(const char *mount, Sample sample, Fault fault) {
    const Outcome sound = load_with_fault(mount, sample, fault, 1000000);
    assert_string_equal(reports.all, "");
    long reported = 0;
    for (long turn = 1;; turn++) {
        const Outcome outcome = load_with_fault(mount, sample, fault, turn);
        if (!outcome.struck) break;
        const bool is_unharmed = reports.count == 0 && outcome.status == LT_OK && outcome.bytes == sound.bytes;
        if (!is_unharmed && !strstr(reports.all, fault.cause)) {
            fail_msg("%s from %s, at turn %ld, does not say '%s':\n%s", sample.name, mount, turn, fault.cause,
                     reports.all);
        }
        reported += !is_unharmed;
    }
    assert_true(reported >= 2);
}

static void fail_everywhere(Fault fault) {
    const int textures = count_gl_textures();
    for (size_t mount = 0; mount < ROOT_COUNT; mount++) {
        for (size_t i = 0; i < SAMPLE_COUNT; i++) fail_in_turn(roots[mount], samples[i], fault);
    }
    assert_int_equal(count_gl_textures(), textures);
}

TEST(each_allocation_of_each_type_may_fail) {
    fail_everywhere(no_memory);
}

TEST(each_read_of_each_type_may_fail) {
    fail_everywhere(bad_read);
}

/* Each type's placeholder is made with no memory to spare. */
TEST(each_allocation_of_a_placeholder_may_fail) {
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        if (i > 0 && samples[i].type == samples[i - 1].type) continue;
        for (ScarceMemory memory = {0}; next_shortage(&memory);) {
            const LtStoreDesc desc = recording_desc(memory.allocator);
            LtStore *store = lt_store_open(NULL, &desc);
            LtScope *scope = store ? lt_scope_create(store, NULL, "level") : NULL;
            const void *value = scope ? lt_load_asset(scope, samples[i].type, "missing") : NULL;
            if (!value) assert_contains(reports.all, no_memory.cause);
            lt_scope_destroy(scope);
            lt_store_destroy(store);
        }
    }
}

/* ---- A whole game ------------------------------------------------------------------------------------------------ */

static bool has_drawn;

static void load_level(LtScene *scene) {
    lt_acquire(scene->assets, lt_texture_id(lt_game_store(scene->game), "hero.png"));
}

static void draw_level(LtScene *scene) {
    DrawTexture(lt_load_texture(scene->assets, "hero.png"), 0, 0, WHITE);
    has_drawn = true;
}

static const LtSceneDef level_scene = {.name = "level", .state_size = 16, .load = load_level, .draw = draw_level};

TEST(each_allocation_of_a_game_may_fail) {
    const int textures = count_gl_textures();
    for (size_t mount = 0; mount < ROOT_COUNT; mount++) {
        for (ScarceMemory memory = {0}; next_shortage(&memory);) {
            LtGame *game = lt_game_create(&(LtGameDesc){.width = 16,
                                                        .height = 16,
                                                        .root = roots[mount],
                                                        .first_scene = &level_scene,
                                                        .store = recording_desc(memory.allocator),
                                                        .target_fps = -1});
            has_drawn = false;
            for (int frame = 0; game && !has_drawn && frame < 100 && lt_game_frame(game);) frame++;
            lt_game_destroy(game);
            if (!has_drawn || reports.count > 0) assert_contains(reports.all, no_memory.cause);
            if (!has_run_short(&memory)) assert_true(has_drawn && reports.count == 0);
        }
    }
    assert_int_equal(count_gl_textures(), textures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_each_type_may_fail),
        cmocka_unit_test(each_read_of_each_type_may_fail),
        cmocka_unit_test(each_allocation_of_a_placeholder_may_fail),
        cmocka_unit_test(each_allocation_of_a_game_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
