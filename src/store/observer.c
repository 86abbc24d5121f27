#include "store/observer.h"

#include "store/load.h"

/* In the order in which the load asked: the files, and then the dependencies. */
static void list_inputs(const LtLoad *load, LtInput *inputs) {
    size_t at = load->watch_count;
    for (const LtWatch *watch = load->watches; watch; watch = watch->next) {
        inputs[--at] = (LtInput){watch->kind == LT_WATCH_LISTING ? LT_INPUT_LISTING : LT_INPUT_FILE, watch->path, NULL};
    }
    for (size_t i = 0; i < load->dependencies.count; i++) {
        const LtDependency *dependency = &load->dependencies.items[i];
        inputs[load->watch_count + i] = (LtInput){LT_INPUT_ASSET, dependency->name, dependency->type->name};
    }
}

LtStatus lt_observer_tell(LtLoad *load, LtStatus status) {
    LtStore *store = load->store;
    if (!store->observer || status == LT_CANCELLED) return status;
    const size_t count = load->watch_count + load->dependencies.count;
    LtInput *inputs = lt_load_allocate(load, count * sizeof *inputs + 1);
    if (!inputs) return LT_OUT_OF_MEMORY;
    list_inputs(load, inputs);

    const LtOutcome outcome = {status, status == LT_OK ? load->bytes : 0, inputs, count};
    store->callback_depth++;
    const LtStatus verdict = store->observer(load, &outcome, store->observer_user);
    store->callback_depth--;
    lt_load_free(load, inputs);
    return status != LT_OK || verdict == LT_PENDING ? status : verdict;
}
