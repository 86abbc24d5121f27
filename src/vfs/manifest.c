#include "vfs/manifest.h"

#include "base/cursor.h"
#include "base/text.h"
#include "formats/toml.h"
#include "formats/zip.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { IDENTITY_DIGITS = 16 };

static LtStatus read_identity(const LtToml *toml, const char *key, uint64_t *identity, LtError *error) {
    const LtTomlValue *value = lt_toml_get(toml->root, key);
    if (!value) return LT_OK;
    const bool is_hexadecimal =
        value->text_size == IDENTITY_DIGITS && strspn(value->text, "0123456789abcdef") == IDENTITY_DIGITS;
    *identity = is_hexadecimal ? strtoull(value->text, NULL, 16) : 0;
    return *identity ? LT_OK : lt_fail(error, LT_BAD_DATA, "its '%s' names no pack", key);
}

static LtStatus read_keys(const LtToml *toml, LtManifest *manifest, LtError *error) {
    const LtTomlValue *version = lt_toml_get(toml->root, "version"), *cooked = lt_toml_get(toml->root, "cooked");
    manifest->version = version && version->kind == LT_TOML_INTEGER ? version->integer : 0;
    manifest->is_cooked = cooked && cooked->integer;
    const LtTomlValue *platform = lt_toml_get(toml->root, "for");
    manifest->is_for_web = platform && lt_text_equal(platform->text, "web");
    if (manifest->version < LT_FIRST_PACK_VERSION) return lt_fail(error, LT_BAD_DATA, "it has no version");
    if (manifest->version < LT_PATCH_VERSION || manifest->version > LT_NEWEST_PACK_VERSION) return LT_OK;
    LT_TRY(read_identity(toml, "since", &manifest->since, error));
    LT_TRY(read_identity(toml, "gives", &manifest->gives, error));
    return !manifest->since == !manifest->gives ? LT_OK : lt_fail(error, LT_BAD_DATA, "it is half of a patch's");
}

static LtStatus parse(LtBytes text, const LtAllocator *allocator, LtManifest *manifest, LtError *error) {
    LtToml toml;
    LT_TRY(lt_toml_parse(text, allocator, &toml, error));
    const LtStatus status = read_keys(&toml, manifest, error);
    lt_toml_free(&toml);
    return status;
}

LtStatus lt_manifest_read(const LtSource *source, LtManifest *manifest, LtError *error) {
    *manifest = (LtManifest){0};
    if (source->kind->stamp(source, LT_MANIFEST_FILE) == 0) return LT_OK;
    LtBuffer text = {.allocator = source->allocator};
    LtStatus status = lt_source_read_own(source, LT_MANIFEST_FILE, &text, error);
    if (status == LT_OK) status = parse(lt_buffer_bytes(&text), source->allocator, manifest, error);
    lt_buffer_free(&text);

    if (status == LT_OUT_OF_MEMORY || status == LT_IO_ERROR) return status;
    if (status != LT_OK)
        return lt_fail(error, status, "the pack's manifest is damaged (%s); pack it again", error->cause);
    if (manifest->version <= LT_NEWEST_PACK_VERSION) return LT_OK;
    return lt_fail(error, LT_UNSUPPORTED,
                   "this pack is in format version %lld, which is newer than the %d that this Lantern reads; update "
                   "Lantern, or pack it again with this version",
                   (long long)manifest->version, LT_NEWEST_PACK_VERSION);
}

/* The tool stores the manifest as the first entry, uncompressed and with no extra field. */
bool lt_manifest_peek(const char *path, const LtAllocator *allocator, LtManifest *manifest) {
    enum { OFFSET_OF_SIZE = 22 };
    unsigned char start[512];
    LtFile file;
    LtError error;
    *manifest = (LtManifest){0};
    if (lt_file_open(path, &file, &error) != LT_OK) return true;
    LtCursor cursor = lt_cursor((LtBytes){start, (size_t)LT_MIN(file.info.size, (uint64_t)sizeof start)});
    const bool is_read = lt_file_read(&file, 0, start, cursor.bytes.size, &error) == LT_OK;
    lt_file_close(&file);
    if (!is_read) return true;

    lt_cursor_seek(&cursor, OFFSET_OF_SIZE);
    const size_t size = lt_cursor_le32(&cursor);
    lt_cursor_seek(&cursor, LT_ZIP_LOCAL_HEADER_SIZE);
    if (!lt_cursor_accept(&cursor, LT_MANIFEST_FILE, strlen(LT_MANIFEST_FILE)) || size > lt_cursor_left(&cursor))
        return true;
    const LtStatus status = parse(lt_cursor_take(&cursor, size), allocator, manifest, &error);
    if (status != LT_OK) *manifest = (LtManifest){0};
    return status != LT_OUT_OF_MEMORY;
}

void lt_manifest_write(const LtManifest *manifest, LtBuffer *text) {
    lt_buffer_printf(text, "version = %d\ngenerator = \"lantern %s\"\ncooked = %s\n", (int)manifest->version,
                     LT_VERSION, manifest->is_cooked ? "true" : "false");
    if (manifest->is_for_web) lt_buffer_append_string(text, "for = \"web\"\n");
    if (!manifest->since) return;
    lt_buffer_printf(text, "since = \"%016" PRIx64 "\"\ngives = \"%016" PRIx64 "\"\n", manifest->since,
                     manifest->gives);
}

/* A cooked image's CRC says little, but the recipes are an entry too, and they stand for all that was cooked. */
uint64_t lt_identity_add(uint64_t identity, const LtEntry *entry) {
    const bool counts = !lt_text_equal(entry->path, LT_MANIFEST_FILE) && !lt_text_equal(entry->path, LT_RELEASE_FILE);
    const uint64_t hash =
        counts ? lt_hash_mix(lt_hash_mix(lt_hash_string(0, entry->path), entry->size), entry->crc) : 0;
    return (identity + 2 * hash) | 1;
}

static LtStatus add_entry(const LtEntry *entry, void *context) {
    uint64_t *identity = context;
    *identity = lt_identity_add(*identity, entry);
    return LT_OK;
}

uint64_t lt_source_identity(const LtSource *pack) {
    uint64_t identity = 1;
    LtError error;
    pack->kind->list(pack, "", LT_LIST_ALL, add_entry, &identity, &error);
    return identity;
}
