#include "base/parts.h"

#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(lt_parts, "$FS,$UTF8ToString")

EM_JS(int, lt_js_part_at, (int descriptor, double offset), {
    return FS.getStream(descriptor).node.lanternPack?.runAt(offset).number ?? 0;
})

EM_JS(bool, lt_js_part_has_arrived, (int part, bool is_urgent), {
    return Module["lantern"].pack.hasArrived(part, is_urgent);
})

EM_JS(bool, lt_js_part_download_now, (int part), {
    return Module["lantern"].pack.downloadNow(part);
})

EM_JS(bool, lt_js_parts_have_scene, (const char *name), {
    return Module["lantern"]?.pack.hasScene(UTF8ToString(name)) ?? true;
})

EM_JS(float, lt_js_parts_progress, (void), {
    return Module["lantern"]?.pack.progress() ?? -1;
})

EM_JS(void, lt_js_parts_reset_progress, (void), {
    Module["lantern"]?.pack.awaited.clear();
})
/* clang-format on */

static bool may_not_wait;
static LtPart missed;

LtStatus lt_parts_need(const LtFile *file, uint64_t offset, LtError *error) {
    const LtPart part = lt_js_part_at((int)file->handle, (double)offset);
    if (lt_part_has_arrived(part, false)) return LT_OK;
    if (may_not_wait) {
        missed = part;
    } else if (lt_js_part_download_now(part)) {
        return LT_OK;
    }
    return lt_fail(error, LT_IO_ERROR, "its part of the pack could not be downloaded");
}

void lt_parts_forbid_waiting(void) {
    may_not_wait = true;
    missed = 0;
}

LtPart lt_parts_allow_waiting(void) {
    may_not_wait = false;
    return missed;
}

bool lt_part_has_arrived(LtPart part, bool is_urgent) {
    return part == 0 || lt_js_part_has_arrived(part, is_urgent);
}

bool lt_parts_have_scene(const char *name) {
    return lt_js_parts_have_scene(name);
}

bool lt_parts_progress(float *share) {
    *share = lt_js_parts_progress();
    return *share >= 0;
}

void lt_parts_reset_progress(void) {
    lt_js_parts_reset_progress();
}
