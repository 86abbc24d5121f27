/* Each input is tried as a record, as a name and as a path. */
#include "fuzz/fuzz.h"
#include "support/testing.h"

#include "save/names.h"
#include "save/record.h"

void fuzz_one(LtBytes input) {
    LtError error;
    LtBytes content;
    if (lt_save_record_parse(input, &content, &error) == LT_OK) {
        const LtSaveHeader header = lt_save_header(content);
        if (content.size + sizeof header != input.size || memcmp(&header, input.data, sizeof header) != 0) abort();
    }

    char *text = lt_duplicate(NULL, input.data, input.size);
    LtSaveName name, again;
    if (lt_save_name_parse(text, &name, &error) == LT_OK || lt_save_name_from_path(text, &name)) {
        char path[LT_SAVE_PATH_SIZE + 1] = "/";
        lt_save_name_to_path(&name, path + 1);
        if (strstr(path, "/../") || strstr(path, "//") || strpbrk(path, "\\:")) abort();
        if (!lt_save_name_from_path(path + 1, &again) || strcmp(again.text, name.text) != 0) abort();
    }
    lt_free(NULL, text);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    LtBuffer record = {0};
    const LtSaveHeader header = lt_save_header(bytes_of("hello"));
    lt_buffer_append(&record, &header, sizeof header);
    lt_buffer_append_string(&record, "hello");
    add(keep_bytes(&record));
    add(bytes_of("Zoe\xCC\x88/~a/slot 1.x"));
    add(bytes_of("Anna~816e1189/slot.save"));
}
