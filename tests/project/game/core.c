/* A program that uses lantern::core alone. */
#include <lantern/core.h>
#include <stdio.h>

int main(void) {
    LtStore *store = lt_store_create(&(LtStoreDesc){.strict = true});
    lt_store_add_type(store, &lt_data_type);
    lt_mount(store, "assets", NULL);
    LtScope *scope = lt_scope_create(store, NULL, "all");
    puts(lt_load_data(scope, "greeting.txt").text);
    lt_scope_destroy(scope);
    lt_store_destroy(store);
    return 0;
}
