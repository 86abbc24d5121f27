#include "types/loading.h"

#include "types/gl/gl.h"

#include <raylib.h>
#include <stdio.h>
#include <string.h>

LtStatus lt_pass_on(LtLoad *load, const char *file, LtStatus status, const LtError *error) {
    if (status == LT_OK) return LT_OK;
    char place[64] = "";
    if (error->line > 0) snprintf(place, sizeof place, "%d:%d: ", error->line, error->column);
    if (file) return lt_load_fail(load, status, "'%s': %s%s", file, place, error->cause);
    return lt_load_fail(load, status, "%s%s", place, error->cause);
}

LtStatus lt_fail_for_memory(LtLoad *load) {
    lt_load_fail(load, LT_OUT_OF_MEMORY, "%s", lt_status_name(LT_OUT_OF_MEMORY));
    return LT_OUT_OF_MEMORY;
}

LtStatus lt_refuse(LtLoad *load, const char *file, LtFormat found, LtMedium wanted) {
    LtError error;
    return lt_pass_on(load, file, lt_sniff_refuse(found, wanted, &error), &error);
}

LtStatus lt_read_source(LtLoad *load, const char *file, LtMedium wanted, LtBytes *text) {
    LT_TRY(lt_load_read_text(load, file, text));
    const LtFormat format = lt_sniff(*text);
    return format == LT_FORMAT_TEXT ? LT_OK : lt_refuse(load, file, format, wanted);
}

LtStatus lt_as_source(LtLoad *load, LtMedium wanted, LtBytes *bytes) {
    LT_TRY(lt_load_to_text(load, bytes));
    const LtFormat format = lt_sniff(*bytes);
    return format == LT_FORMAT_TEXT ? LT_OK : lt_refuse(load, NULL, format, wanted);
}

LtStatus lt_require_window(LtLoad *load) {
    if (lt_gl(lt_load_store(load))->ready) return LT_OK;
    if (!IsWindowReady()) return lt_load_fail(load, LT_MISUSE, "there is no window; call InitWindow first");
    return lt_load_fail(load, LT_MISUSE, "the store's window has been closed; make a new store for the new one");
}

static const char *last_part(const char *written) {
    const char *part = written;
    for (const char *c = written; *c; c++) {
        if (*c == '/' || *c == '\\') part = c + 1;
    }
    return part;
}

bool lt_find_side_file(LtLoad *load, const char *from, const char *written, char path[LT_NAME_SIZE]) {
    LtError error;
    const bool is_absolute = written[0] == '/' || written[0] == '\\' || strchr(written, ':');
    const bool is_inside = !is_absolute && lt_path_beside(from, written, path, &error) == LT_OK;
    if (is_inside && lt_load_exists(load, path)) return true;

    char beside[LT_NAME_SIZE];
    if (lt_path_beside(from, last_part(written), beside, &error) != LT_OK) {
        snprintf(path, LT_NAME_SIZE, "%s", written);
        return false;
    }
    const bool found = lt_load_exists(load, beside);
    if (found || !is_inside) memcpy(path, beside, strlen(beside) + 1);
    return found;
}
