#include "types/tool.h"

#include "base/text.h"
#include "formats/name.h"
#include "formats/sniff.h"

#include <lantern/data.h>

/* A type that is known by its content, as a sheet is, cannot tell that an emptied file was its own. */
static void warn_if_emptied(LtLoad *load, LtBytes file) {
    const char *extension = lt_path_extension(lt_load_path(load));
    for (size_t i = 0; i < lt_built_in_rows.count; i++) {
        const LtTypeRow *row = lt_built_in_rows.rows[i];
        if (!row->probe || lt_word_index_caseless(row->extensions, extension) < 0 || !lt_sniff_is_blank(file)) continue;
        lt_load_warn(load, "the file is empty, and counts as data; if it was %s, export or copy it again", row->phrase);
        return;
    }
}

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtData *data = lt_load_value(load);
    warn_if_emptied(load, (LtBytes){data->bytes, data->size});
    lt_json_integer(json, "size", (int64_t)data->size);
    return LT_OK;
}

static LtStatus write_out(LtLoad *load, LtBuffer *file) {
    const LtData *data = lt_load_value(load);
    lt_buffer_append(file, data->bytes, data->size);
    return LT_OK;
}

const LtTypeTool lt_data_tool = {.type = &lt_data_type, .describe = describe, .write = write_out};
