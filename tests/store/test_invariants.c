/* The validator is worth calling only if it notices damage. */
#include "support/node.h"
#include "support/store_invariants.h"

#include "store/slots.h"

/* Changes one number by one, and back again. */
static void check_damage(LtStore *store, size_t *number, const char *rule) {
    ++*number;
    const char *broken = broken_store_invariant(store);
    --*number;
    assert_string_equal(broken, rule);
    assert_store_is_valid(store);
}

TEST(validator_names_the_rule_that_damage_breaks) {
    LtStore *store = node_store(NULL);
    LtScope *scope = lt_scope_create(store, NULL, "level");
    const LtAsset *part = node(store, "part", "bytes 10");
    const LtAsset *whole = node(store, "whole", "need part");
    const LtAsset *warm = node(store, "warm", "bytes 20");
    assert_int_equal(lt_asset_wait(scope, whole), LT_OK);
    assert_int_equal(lt_asset_wait(scope, warm), LT_OK);
    lt_release(scope, warm);

    LtSlot *slot = lt_slot_find(store, part);
    check_damage(store, &slot->demand, "demand is the number of active holds");
    check_damage(store, &slot->current->bytes, "the store counts its resident bytes");
    check_damage(store, &scope->holds.pending, "an owner counts its pending and failed holds");
    check_damage(store, &scope->children, "a scope counts its children");
    check_damage(store, &store->stats.warm_bytes, "the store counts its warm bytes");
    check_damage(store, &store->stats.loads, "each value that was not unloaded can be reached");
    check_damage(store, &store->prefetch.bytes, "the store counts the bytes that prefetches reserved");

    slot->warm = true;
    assert_string_equal(broken_store_invariant(store), "warm means a value without demand");
    slot->warm = false;
    close_node_store(store);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(validator_names_the_rule_that_damage_breaks),
    };
    return run_with_and_without_workers(tests);
}
