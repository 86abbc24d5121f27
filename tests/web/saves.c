/* Gives the page the calls on saves, and prints what the save "slot" held when `main` started. */
#include <emscripten.h>
#include <lantern/core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static LtStore *store;
static LtScope *scope;
static char names[1024];

EMSCRIPTEN_KEEPALIVE const char *write_text(const char *name, const char *text) {
    return lt_status_name(lt_save_write(store, name, text, strlen(text)));
}

EMSCRIPTEN_KEEPALIVE const char *write_noise(const char *name, int size) {
    unsigned char *bytes = malloc((size_t)size);
    for (int i = 0; i < size; i++) bytes[i] = (unsigned char)(rand() >> 8);
    const LtStatus status = lt_save_write(store, name, bytes, (size_t)size);
    free(bytes);
    return lt_status_name(status);
}

EMSCRIPTEN_KEEPALIVE const char *remove_save(const char *name) {
    return lt_status_name(lt_save_remove(store, name));
}

EMSCRIPTEN_KEEPALIVE const char *status_of(const char *name) {
    return lt_status_name(lt_save_wait(store, name));
}

EMSCRIPTEN_KEEPALIVE const char *read_text(const char *name) {
    LtData data;
    const LtStatus status = lt_save_read(scope, name, &data);
    return status == LT_OK ? data.text : lt_status_name(status);
}

static void add_name(const char *name, void *user) {
    (void)user;
    snprintf(names + strlen(names), sizeof names - strlen(names), "%s|", name);
}

EMSCRIPTEN_KEEPALIVE const char *list_saves(void) {
    names[0] = '\0';
    const LtStatus status = lt_save_list(store, NULL, add_name, NULL);
    return status == LT_OK ? names : lt_status_name(status);
}

EMSCRIPTEN_KEEPALIVE void open_store(const char *folder) {
    static char kept[64];
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    snprintf(kept, sizeof kept, "%s", folder);
    store = lt_store_create(&(LtStoreDesc){.save_folder = kept});
    scope = lt_scope_create(store, NULL, "game");
}

int main(void) {
    open_store("Moth");
    printf("started with: %s\n", read_text("slot"));
    emscripten_exit_with_live_runtime();
}
