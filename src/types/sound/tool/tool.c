#include "base/text.h"
#include "types/audio/decoder.h"
#include "types/audio/tool/describe.h"
#include "vfs/vfs.h"

/* Few effects are this long, and nearly all music is. */
enum { LONG_SECONDS = 30, LEAST_BYTES_PER_SECOND = 3000 };

static LtStatus describe(LtLoad *load, LtJson *json) {
    const LtTrack *track = lt_load_value(load);
    lt_audio_describe(json, &track->info);
    return LT_OK;
}

static bool may_be_long(LtVfs *vfs, const char *path) {
    LtVfsFile file;
    LtError ignored;
    if (lt_vfs_open(vfs, path, &file, &ignored) != LT_OK) return false;
    const bool is_large = file.size >= (size_t)LONG_SECONDS * LEAST_BYTES_PER_SECOND;
    lt_vfs_close(&file);
    return is_large;
}

static bool advise(LtVfs *vfs, const char *path, LtError *advice) {
    if (!may_be_long(vfs, path)) return false;
    LtBuffer file = {0}, made = {0};
    LtAudioInfo info;
    const bool is_long = lt_vfs_read_whole(vfs, path, &file, advice) == LT_OK &&
                         lt_audio_open(lt_buffer_bytes(&file), &made, &info, advice) == LT_OK &&
                         lt_audio_seconds(&info) >= LONG_SECONDS;
    if (is_long) {
        char size[LT_SIZE_TEXT];
        lt_fail(advice, LT_OK,
                "this sound is %.0f seconds long, so it takes %s of memory; give it type = \"music\" in " LT_CONFIG_FILE
                ", so that it is decoded while it plays, or type = \"sound\" if it must be one",
                lt_audio_seconds(&info), lt_format_size(size, lt_sound_bytes(&info) + file.size));
    }
    lt_buffer_free(&made);
    lt_buffer_free(&file);
    return is_long;
}

const LtTypeTool lt_sound_tool = {
    .type = &lt_sound_type, .describe = describe, .write = lt_track_write, .advise = advise};
