/* The two files in which a mount speaks about itself: its lantern.toml, and a pack's manifest. */
#include "formats/toml.h"
#include "vfs/mounts.h"

enum { MOST_SETTINGS_BYTES = 64 * 1024 * 1024 };

static LtStatus read_from(const LtSource *source, const char *path, LtBuffer *bytes, LtError *error) {
    LtSourceFile file = {0};
    LT_TRY(source->kind->open(source, path, &file, error));
    LtStatus status = LT_OK;
    if (file.size > MOST_SETTINGS_BYTES) {
        status = lt_fail(error, LT_TOO_LARGE, "the file is larger than 64 MiB");
    } else {
        unsigned char *room = lt_buffer_extend(bytes, (size_t)file.size);
        status = room ? source->kind->read(source, &file, 0, room, (size_t)file.size, error) : lt_fail_memory(error);
    }
    if (source->kind->close) source->kind->close(&file);
    return status;
}

LtStatus lt_source_read_config(const LtSource *source, const LtTypeTable *types, LtConfig *config, LtError *error) {
    *config = (LtConfig){0};
    if (source->kind->stamp(source, LT_CONFIG_FILE) == 0) return LT_OK;
    LtBuffer file = {.allocator = source->allocator};
    LtStatus status = read_from(source, LT_CONFIG_FILE, &file, error);
    if (status == LT_OK) status = lt_config_parse(lt_buffer_bytes(&file), types, source->allocator, config, error);
    lt_buffer_free(&file);
    return status;
}

bool lt_vfs_config_was_saved(LtMount *mount) {
    const LtSource *source = mount->source;
    const uint64_t before = mount->config_seen;
    mount->config_seen = source->kind->stamp(source, LT_CONFIG_FILE);
    if (mount->config_seen == mount->config_stamp || mount->config_seen != before || before == 0) return false;
    if (!source->kind->is_being_written) return true;
    LtWriters writers = {.allocator = source->allocator};
    const bool has_writer = source->kind->is_being_written(source, LT_CONFIG_FILE, &writers);
    lt_writers_free(&writers);
    return !has_writer;
}

static LtStatus read_version(LtBytes manifest, const LtAllocator *allocator, int64_t *version, LtError *error) {
    LtToml toml;
    LT_TRY(lt_toml_parse(manifest, allocator, &toml, error));
    const LtTomlValue *value = lt_toml_get(toml.root, "version");
    *version = value && value->kind == LT_TOML_INTEGER ? value->integer : 0;
    lt_toml_free(&toml);
    return *version >= 1 ? LT_OK : lt_fail(error, LT_BAD_DATA, "it has no version");
}

LtStatus lt_manifest_check(const LtSource *source, LtError *error) {
    if (source->kind->stamp(source, LT_MANIFEST_FILE) == 0) return LT_OK;
    LtBuffer manifest = {.allocator = source->allocator};
    int64_t version = 0;
    LtStatus status = read_from(source, LT_MANIFEST_FILE, &manifest, error);
    if (status == LT_OK) status = read_version(lt_buffer_bytes(&manifest), source->allocator, &version, error);
    lt_buffer_free(&manifest);

    if (status == LT_OUT_OF_MEMORY || status == LT_IO_ERROR) return status;
    if (status != LT_OK)
        return lt_fail(error, status, "the pack's manifest is damaged (%s); pack it again", error->cause);
    if (version <= LT_PACK_VERSION) return LT_OK;
    return lt_fail(error, LT_UNSUPPORTED,
                   "this pack is in format version %lld, which is newer than the %d that this Lantern reads; update "
                   "Lantern, or pack it again with this version",
                   (long long)version, LT_PACK_VERSION);
}
