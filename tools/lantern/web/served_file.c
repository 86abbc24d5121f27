#include "web/served_file.h"

#include "base/hash.h"
#include "base/text.h"
#include "base/whole_file.h"
#include "formats/deflate.h"
#include "formats/name.h"

#include <inttypes.h>
#include <string.h>

/* Hosts, zip programs and URLs disagree about all other characters. */
static void append_plainly(LtBuffer *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        const char letter = lt_ascii_lower(text[i]);
        const bool is_plain = (letter >= 'a' && letter <= 'z') || lt_ascii_is_digit(letter) || letter == '-';
        if (is_plain) {
            lt_buffer_append(out, &text[i], 1);
        } else if (!lt_text_ends_with(lt_buffer_string(out), "_")) {
            lt_buffer_append_string(out, "_");
        }
    }
}

LtStatus lt_serve_file(const char *folder, const char *name, LtBytes bytes, LtJson *json, LtError *error) {
    const char *dot = strrchr(name, '.');
    LtBuffer path = {0};
    lt_buffer_printf(&path, "%s/", folder);
    append_plainly(&path, name, dot ? (size_t)(dot - name) : strlen(name));
    lt_buffer_printf(&path, ".%016" PRIx64 "%s", lt_hash_bytes(0, bytes.data, bytes.size), dot ? dot : "");
    const LtStatus status =
        path.failed ? lt_fail_memory(error) : lt_file_write_whole(lt_buffer_string(&path), bytes, error);
    lt_json_string(json, "url", lt_path_file_name(lt_buffer_string(&path)));
    lt_json_integer(json, "size", (int64_t)bytes.size);
    lt_json_integer(json, "crc", lt_crc32(0, bytes.data, bytes.size));
    lt_buffer_free(&path);
    return status;
}

LtStatus lt_gzipped_size(LtBytes bytes, uint64_t *size, LtError *error) {
    enum { LEVEL = 6, HEADER_AND_TRAILER = 18 };
    LtBuffer deflated = {0};
    const LtStatus status = lt_deflate(bytes, LT_DEFLATE_RAW, LEVEL, &deflated, error);
    *size = deflated.size + HEADER_AND_TRAILER;
    lt_buffer_free(&deflated);
    return status;
}
