#include "base/indexed_db.h"

#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(lt_indexed_db, "$FS,$UTF8ToString,$stringToUTF8")

/* What follows this function's own braces becomes code at the top of the script. That is how a static library can delay
 * `main` without a flag on the game's link line. */
EM_JS(bool, lt_js_db_refusal, (char *cause, size_t capacity), {
    if (lanternDb.refusal) stringToUTF8(lanternDb.refusal, cause, capacity);
    return !!lanternDb.refusal;
}

var lanternDb = {
    patienceMs: 10000,
    refusal: "",
    stored: new Map(),
    own: new Set(),
    running: new Map(),
    waiting: new Map(),
    failed: new Set(),
    failures: [],

    describe: (error) => error?.name == "QuotaExceededError" ? "the browser's storage is full" :
        "the browser refuses to store data (" + (error?.message || error?.name || error) + ")",

    latest(key) {
        const change = this.waiting.get(key) || this.running.get(key);
        return change ? change.bytes : this.stored.get(key);
    },

    connect() {
        return new Promise((resolve, reject) => {
            const request = indexedDB.open("lantern");
            request.onupgradeneeded = () => request.result.createObjectStore("saves");
            request.onerror = () => reject(request.error);
            request.onsuccess = () => resolve(this.connection = request.result);
        });
    },

    /* Safari closes the connection of a page that has been in the background, so each try may open another. */
    begin(mode, work) {
        const run = (transaction) => new Promise((resolve, reject) => {
            transaction.oncomplete = resolve;
            transaction.onabort = () => reject(transaction.error);
            try {
                work(transaction.objectStore("saves"));
                transaction.commit?.();
            } catch (error) {
                reject(error);
                transaction.abort();
            }
        });
        const open = () => this.connection.transaction("saves", mode, {"durability": "strict"});
        try {
            return run(open());
        } catch (error) {
            return this.connect().then(() => run(open()));
        }
    },

    async fetchAll() {
        let keys, values;
        await this.begin("readonly", (saves) => { keys = saves.getAllKeys(); values = saves.getAll(); });
        return new Map(keys.result.map((key, i) => {
            const value = values.result[i];
            return [key, value instanceof Uint8Array ? value : new Uint8Array(0)];
        }));
    },

    async start() {
        const timeout = new Promise((resolve, reject) => setTimeout(reject, this.patienceMs, "it does not answer"));
        try {
            this.stored = await Promise.race([this.fetchAll(), timeout]);
        } catch (error) {
            this.refusal = this.describe(error);
        }
    },

    async runNext(key) {
        const change = this.waiting.get(key), old = this.stored.get(key);
        this.waiting.delete(key);
        this.running.set(key, change);
        try {
            await this.begin("readwrite", (saves) => {
                if (change.keepsOld && old && !this.own.has(key)) saves.put(old, key + ".damaged-" + Date.now());
                if (change.bytes) saves.put(change.bytes, key); else saves.delete(key);
            });
            if (change.bytes) this.stored.set(key, change.bytes); else this.stored.delete(key);
            this.own.add(key);
            this.failed.delete(key);
        } catch (error) {
            this.failed.add(key);
            this.failures.push({key, cause: this.describe(error)});
        }
        this.running.delete(key);
        if (this.waiting.has(key)) this.runNext(key);
    },
};

addRunDependency("lantern-saves");
lanternDb.start().then(() => removeRunDependency("lantern-saves"));
)

EM_JS(double, lt_js_db_size, (const char *key), {
    return lanternDb.latest(UTF8ToString(key))?.length ?? -1;
})

EM_JS(void, lt_js_db_read, (const char *key, unsigned char *bytes), {
    HEAPU8.set(lanternDb.latest(UTF8ToString(key)), bytes);
})

EM_JS(int, lt_js_db_find_keys, (const char *prefix), {
    const start = UTF8ToString(prefix);
    const keys = new Set([...lanternDb.stored.keys(), ...lanternDb.running.keys(), ...lanternDb.waiting.keys()]);
    lanternDb.found = [...keys].filter((key) => String(key).startsWith(start) && lanternDb.latest(key));
    return lanternDb.found.length;
})

EM_JS(void, lt_js_db_found_key, (int number, char *key, size_t capacity), {
    stringToUTF8(String(lanternDb.found[number]), key, capacity);
})

EM_JS(bool, lt_js_db_is_own, (const char *key), {
    const name = UTF8ToString(key);
    return lanternDb.own.has(name) || lanternDb.running.has(name);
})

EM_JS(void, lt_js_db_change, (const char *key, const unsigned char *first, size_t first_size,
                              const unsigned char *second, size_t second_size, bool keeps_old), {
    const name = UTF8ToString(key);
    const bytes = first_size + second_size > 0 ? new Uint8Array(first_size + second_size) : null;
    bytes?.set(HEAPU8.subarray(first, first + first_size));
    bytes?.set(HEAPU8.subarray(second, second + second_size), first_size);
    const running = lanternDb.running.get(name);
    lanternDb.waiting.set(name, {bytes, keepsOld: keeps_old || running?.keepsOld});
    if (!running) lanternDb.runNext(name);
})

EM_JS(bool, lt_js_db_is_pending, (const char *key), {
    return lanternDb.running.has(UTF8ToString(key));
})

EM_JS(bool, lt_js_db_has_failed, (const char *key), {
    return lanternDb.failed.has(UTF8ToString(key));
})

EM_JS(bool, lt_js_db_take_failure, (const char *prefix, char *key, size_t key_capacity, char *cause,
                                    size_t cause_capacity), {
    const at = lanternDb.failures.findIndex((failure) => failure.key.startsWith(UTF8ToString(prefix)));
    if (at < 0) return false;
    const failure = lanternDb.failures.splice(at, 1)[0];
    stringToUTF8(failure.key, key, key_capacity);
    stringToUTF8(failure.cause, cause, cause_capacity);
    return true;
})
/* clang-format on */

LtStatus lt_indexed_db_check(LtError *error) {
    char cause[LT_CAUSE_SIZE];
    return lt_js_db_refusal(cause, sizeof cause) ? lt_fail(error, LT_IO_ERROR, "%s", cause) : LT_OK;
}

double lt_indexed_db_size(const char *key) {
    return lt_js_db_size(key);
}

void lt_indexed_db_read(const char *key, unsigned char *bytes) {
    lt_js_db_read(key, bytes);
}

LtStatus lt_indexed_db_list(const char *prefix, LtStatus (*visit)(const char *key, void *context), void *context) {
    for (int i = 0, count = lt_js_db_find_keys(prefix); i < count; i++) {
        char key[LT_INDEXED_DB_KEY_SIZE];
        lt_js_db_found_key(i, key, sizeof key);
        LT_TRY(visit(key, context));
    }
    return LT_OK;
}

bool lt_indexed_db_is_own(const char *key) {
    return lt_js_db_is_own(key);
}

void lt_indexed_db_change(const char *key, LtBytes first, LtBytes second, bool keeps_old) {
    lt_js_db_change(key, first.data, first.size, second.data, second.size, keeps_old);
}

LtStatus lt_indexed_db_status(const char *key) {
    if (lt_js_db_is_pending(key)) return LT_PENDING;
    if (lt_js_db_has_failed(key)) return LT_IO_ERROR;
    return lt_js_db_size(key) < 0 ? LT_NOT_FOUND : LT_OK;
}

bool lt_indexed_db_take_failure(const char *prefix, char key[LT_INDEXED_DB_KEY_SIZE], LtError *error) {
    char cause[LT_CAUSE_SIZE];
    if (!lt_js_db_take_failure(prefix, key, LT_INDEXED_DB_KEY_SIZE, cause, sizeof cause)) return false;
    lt_fail(error, LT_IO_ERROR, "%s", cause);
    return true;
}
