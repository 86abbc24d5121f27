/* A mount's lantern.toml. */
#include "vfs/mounts.h"

LtStatus lt_source_read_config(const LtSource *source, const LtTypeTable *types, LtConfig *config, LtError *error) {
    *config = (LtConfig){0};
    if (source->kind->stamp(source, LT_CONFIG_FILE) == 0) return LT_OK;
    LtBuffer file = {.allocator = source->allocator};
    LtStatus status = lt_source_read_own(source, LT_CONFIG_FILE, &file, error);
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
