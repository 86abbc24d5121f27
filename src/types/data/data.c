#include <lantern/data.h>

#include "base/text.h"
#include "base/unicode.h"
#include "formats/name.h"
#include "types/built_in.h"

typedef struct DataValue {
    LtData data;
    LtBuffer converted;
} DataValue;

static void make_placeholder(LtLoad *load) {
    DataValue *value = lt_load_value(load);
    value->data = (LtData){.bytes = (const unsigned char *)"", .text = ""};
}

static LtStatus decode(LtLoad *load) {
    DataValue *value = lt_load_value(load);
    LtBytes file;
    LT_TRY(lt_load_read(load, NULL, &file));
    lt_load_keep(load, file);

    LtBytes text;
    LtError error;
    value->converted.allocator = &lt_store_desc(lt_load_store(load))->allocator;
    const LtStatus status = lt_utf8_from_file(file, &value->converted, &text, &error);
    if (status == LT_OUT_OF_MEMORY) return lt_load_fail(load, status, "%s", error.cause);
    if (status != LT_OK) {
        /* Binary files may start as UTF-16 does, so this is no fault, and worth a word only if the name says text. */
        const char *extension = lt_path_extension(lt_load_path(load));
        if (lt_word_index_caseless("txt json toml xml csv tsv ini cfg yaml yml md lua", extension) >= 0) {
            lt_load_warn(load, "%s", error.cause);
        }
        lt_buffer_free(&value->converted);
        text = file;
    }
    value->data = (LtData){.bytes = file.data, .size = file.size, .text = (const char *)text.data};
    lt_load_set_bytes(load, file.size + value->converted.capacity);
    return LT_OK;
}

static void unload(LtLoad *load) {
    DataValue *value = lt_load_value(load);
    lt_buffer_free(&value->converted);
}

static void discard(LtLoad *load) {
    if (lt_load_status(load) != LT_OK) unload(load);
}

const LtType lt_data_type = {
    .name = "data",
    .value_size = sizeof(DataValue),
    .placeholder = make_placeholder,
    .decode = decode,
    .discard = discard,
    .unload = unload,
};

const LtBuiltIn lt_data_built_in = {.type = &lt_data_type};

static LtData data_of(const DataValue *value) {
    return value ? value->data : (LtData){.bytes = (const unsigned char *)"", .text = ""};
}

LtDataId lt_data_id(LtStore *store, const char *name) {
    return (LtDataId)lt_asset_id(store, lt_data_type.name, name);
}

LtData(lt_data)(LtScope *scope, LtDataId id) {
    return data_of(lt_asset_value(scope, &lt_data_type, id));
}

LtData lt_load_data(LtScope *scope, const char *name) {
    return data_of(lt_load_asset(scope, &lt_data_type, name));
}
