#include "support/node.h"

#include "base/error.h"
#include "base/text.h"
#include "base/thread.h"

int workers = LT_NO_WORKERS;
Reports reports;
const char *root;

static LtMutex mutex = LT_MUTEX_INITIALIZER;
static NodeCounts counts;
static int waiting;
static bool gate_is_open;
static LtThreadId main_thread;

typedef struct Work {
    bool has_read, gated, is_waiting, follows;
    int steps, uploads;
    size_t dependencies;
} Work;

static void count(int *counter) {
    lt_mutex_lock(&mutex);
    ++*counter;
    lt_mutex_unlock(&mutex);
}

static void count_on_main(int *counter) {
    count(counter);
    if (lt_thread_id() != main_thread) count(&counts.wrong_thread);
}

NodeCounts node_counts(void) {
    lt_mutex_lock(&mutex);
    NodeCounts now = counts;
    lt_mutex_unlock(&mutex);
    return now;
}

void open_gate(void) {
    lt_mutex_lock(&mutex);
    gate_is_open = true;
    lt_mutex_unlock(&mutex);
}

static void append_word(Node *value, const char *word) {
    const size_t used = strlen(value->text);
    snprintf(value->text + used, sizeof value->text - used, "%s%s", used > 0 ? " " : "", word);
}

static LtStatus list(LtLoad *load, const char *pattern) {
    const char *const *paths = NULL;
    size_t path_count = 0;
    LT_TRY(lt_load_list(load, pattern, &paths, &path_count));
    for (size_t i = 0; i < path_count; i++) append_word(lt_load_value(load), paths[i]);
    return LT_OK;
}

static LtStatus read_layers(LtLoad *load, const char *path) {
    const LtBytes *layers = NULL;
    size_t layer_count = 0;
    LT_TRY(lt_load_read_layers(load, path, &layers, &layer_count));
    for (size_t i = 0; i < layer_count; i++) {
        LtBytes text = layers[i];
        LT_TRY(lt_load_to_text(load, &text));
        if (lt_text_equal((const char *)text.data, "bad")) {
            lt_load_blame(load, text);
            return lt_load_fail(load, LT_BAD_DATA, "a layer is bad");
        }
        append_word(lt_load_value(load), (const char *)text.data);
    }
    return LT_OK;
}

static LtStatus obey(LtLoad *load, const char *word, const char *argument) {
    Work *work = lt_load_work(load);
    Node *value = lt_load_value(load);
    int number = (int)strtol(argument, NULL, 10);
    LtBytes other;
    switch (lt_word_index("need want read bytes text steps uploads gate list layers follow", word)) {
    case 0: work->dependencies = lt_load_need(load, &node_type, argument) + 1; break;
    case 1: work->dependencies = lt_load_want(load, &node_type, argument) + 1; break;
    case 2:
        LT_TRY(lt_load_read_text(load, argument, &other));
        snprintf(value->text, sizeof value->text, "%s", (const char *)other.data);
        break;
    case 3: lt_load_set_bytes(load, (size_t)number); break;
    case 4: snprintf(value->text, sizeof value->text, "%s", argument); break;
    case 5: work->steps = number; break;
    case 6: work->uploads = number; break;
    case 7:
        work->gated = true;
        count(&counts.at_gate);
        break;
    case 8: return list(load, argument);
    case 9: return read_layers(load, argument);
    case 10: work->follows = true; break;
    default: return lt_load_fail(load, LT_BAD_DATA, "the script says %s", word);
    }
    return LT_OK;
}

static LtStatus run_script(LtLoad *load) {
    LtBytes script;
    LT_TRY(lt_load_read_text(load, NULL, &script));
    for (const char *line = (const char *)script.data; *line; line += strspn(line, "\n")) {
        char word[64];
        size_t length = strcspn(line, "\n");
        snprintf(word, sizeof word, "%.*s", (int)length, line);
        char *space = strchr(word, ' ');
        if (space) *space = '\0';
        LT_TRY(obey(load, word, space ? space + 1 : ""));
        line += length;
    }
    Node *value = lt_load_value(load);
    const char *suffix = lt_load_option(load, "suffix");
    size_t used = strlen(value->text);
    snprintf(value->text + used, sizeof value->text - used, "%s", suffix ? suffix : "");
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    Work *work = lt_load_work(load);
    if (!work->has_read) LT_TRY(run_script(load));
    work->has_read = true;

    lt_mutex_lock(&mutex);
    bool held_up = (work->gated && !gate_is_open) || work->steps-- > 0;
    if (!held_up) {
        counts.decoded++;
        counts.decoded_off_main += lt_thread_id() != main_thread;
        work->is_waiting = true;
        waiting++;
        counts.most_waiting = LT_MAX(counts.most_waiting, waiting);
    }
    lt_mutex_unlock(&mutex);
    if (held_up && work->gated) pause_ms(1);
    return held_up ? LT_PENDING : LT_OK;
}

static LtStatus finish(LtLoad *load) {
    Work *work = lt_load_work(load);
    Node *value = lt_load_value(load);
    for (size_t i = 0; i < LT_MIN(work->dependencies, 4); i++) {
        if (!value->dependencies[i]) value->dependencies[i] = lt_load_dependency(load, i);
    }
    if (work->follows && value->dependencies[0]) {
        work->follows = false;
        work->dependencies = lt_load_need(load, &node_type, value->dependencies[0]->text) + 1;
        return LT_PENDING;
    }
    if (work->uploads-- > 0) {
        count_on_main(&counts.uploads);
        return LT_PENDING;
    }
    value->alive = lt_load_allocate(load, 1);
    if (!value->alive) return LT_OUT_OF_MEMORY;
    count_on_main(&counts.finished);
    return LT_OK;
}

static void prepare(LtLoad *load) {
    (void)load;
    count_on_main(&counts.prepared);
}

static bool revive(LtLoad *load, void *value) {
    (void)load;
    assert_non_null(((Node *)value)->alive);
    count_on_main(&counts.revived);
    return true;
}

static void discard(LtLoad *load) {
    count_on_main(&counts.discarded);
    lt_mutex_lock(&mutex);
    waiting -= ((Work *)lt_load_work(load))->is_waiting;
    lt_mutex_unlock(&mutex);
}

static void unload(LtLoad *load) {
    Node *value = lt_load_value(load);
    if (!lt_load_id(load)) return;
    count_on_main(&counts.unloaded);
    /* A dependency must outlive its dependent. */
    for (size_t i = 0; i < 4 && value->dependencies[i]; i++) assert_non_null(value->dependencies[i]->alive);
    lt_load_free(load, value->alive);
    *value = (Node){.text = "unloaded"};
}

static void make_placeholder(LtLoad *load) {
    static char forever;
    *(Node *)lt_load_value(load) = (Node){.text = "placeholder", .alive = &forever};
}

const LtType node_type = {
    .name = "node",
    .value_size = sizeof(Node),
    .work_size = sizeof(Work),
    .options = "suffix other",
    .extensions = "node",
    .placeholder = make_placeholder,
    .prepare = prepare,
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
    .revive = revive,
};

void reset_nodes(void) {
    counts = (NodeCounts){0};
    reports = (Reports){0};
    gate_is_open = false;
    main_thread = lt_thread_id();
    root = scratch_folder();
}

LtStore *node_store(const LtStoreDesc *desc) {
    reset_nodes();
    LtStoreDesc filled = desc ? *desc : (LtStoreDesc){0};
    filled.workers = workers;
    if (!filled.report) {
        filled.report = record_report;
        filled.report_user = &reports;
    }
    LtStore *store = lt_store_create(&filled);
    require(store);
    assert_int_equal(lt_store_add_type(store, &node_type), LT_OK);
    assert_int_equal(lt_store_add_type(store, &lt_data_type), LT_OK);
    assert_int_equal(lt_mount(store, root, NULL), LT_OK);
    return store;
}

void close_node_store(LtStore *store) {
    lt_store_destroy(store);
    /* A load with a bad name is discarded without having been prepared. */
    assert_true(counts.discarded >= counts.prepared);
    assert_true(counts.discarded <= counts.prepared + reports.of_kind[LT_REPORT_FAILURE]);
    assert_int_equal(counts.unloaded, counts.finished);
    assert_int_equal(counts.wrong_thread, 0);
}

const LtAsset *node_id(LtStore *store, const char *name) {
    return lt_asset_id(store, "node", name);
}

const LtAsset *node(LtStore *store, const char *name, const char *script) {
    write_text(root, name, script);
    return node_id(store, name);
}

const Node *get_node(LtScope *scope, const LtAsset *id) {
    const Node *value = lt_asset_value(scope, &node_type, id);
    require(value);
    return value;
}
