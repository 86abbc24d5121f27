#include "types/tool.h"

#include <lantern/data.h>

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtData *data = lt_load_value(load);
    lt_json_integer(json, "size", (int64_t)data->size);
    return LT_OK;
}

static LtStatus write_out(LtLoad *load, LtBuffer *file) {
    const LtData *data = lt_load_value(load);
    lt_buffer_append(file, data->bytes, data->size);
    return LT_OK;
}

const LtTypeTool lt_data_tool = {.type = &lt_data_type, .describe = describe, .write = write_out};
