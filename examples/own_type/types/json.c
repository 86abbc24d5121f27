#include "json.h"

LtStatus read_json(LtLoad *load, LtBytes file, ObjectReader *read) {
    LtStatus status = lt_load_to_text(load, &file);
    if (status != LT_OK) return status;

    yyjson_read_err error;
    yyjson_doc *document = yyjson_read_opts((char *)file.data, file.size, 0, NULL, &error);
    if (!document) {
        size_t line = 0, column = 0, character = 0;
        yyjson_locate_pos((const char *)file.data, file.size, error.pos, &line, &column, &character);
        status = lt_load_fail(load, LT_BAD_DATA, "%zu:%zu: %s", line, column, error.msg);
    } else if (!yyjson_is_obj(yyjson_doc_get_root(document))) {
        status = lt_load_fail(load, LT_BAD_DATA, "the file must be one JSON object");
    } else {
        status = read(load, yyjson_doc_get_root(document));
    }
    yyjson_doc_free(document);
    if (status != LT_OK) lt_load_blame(load, file);
    return status;
}

const char *string_in(yyjson_val *object, const char *key) {
    return yyjson_get_str(yyjson_obj_get(object, key));
}
