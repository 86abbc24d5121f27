/* What the checks of the audio formats share. */
#include "types/audio/parse/checks.h"

#include <stdio.h>

LtStatus lt_audio_fail_cut(const LtAudioInfo *info, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "this %s file is cut short; copy or export it again",
                   lt_sniff_name(info->format));
}

LtStatus lt_audio_fail_damaged(const LtAudioInfo *info, const char *what, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "this %s file is damaged: %s; copy or export it again",
                   lt_sniff_name(info->format), what);
}

LtStatus lt_module_check_limit(const LtAudioInfo *info, size_t count, size_t most, const char *what, LtError *error) {
    if (count <= most) return LT_OK;
    return lt_fail(error, LT_TOO_LARGE, "this %s file has %zu %s, and the limit is %zu; convert it to Ogg Vorbis",
                   lt_sniff_name(info->format), count, what, most);
}

void lt_audio_warn(LtAudioInfo *info, const char *format, ...) {
    if (info->warning[0]) return;
    const int used = snprintf(info->warning, sizeof info->warning, "this %s file ", lt_sniff_name(info->format));
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(info->warning + used, sizeof info->warning - (size_t)used, format, arguments);
    va_end(arguments);
}

void lt_audio_warn_cut(LtAudioInfo *info, uint64_t stated_frames) {
    const double seconds = lt_audio_seconds(info);
    if (stated_frames > info->frames && info->sample_rate > 0) {
        lt_audio_warn(info, "is cut short: %.3f of its %.3f seconds are missing; copy or export it again",
                      (double)(stated_frames - info->frames) / info->sample_rate,
                      (double)stated_frames / info->sample_rate);
    } else {
        lt_audio_warn(info, "is cut short: what follows %.3f seconds is missing; copy or export it again", seconds);
    }
}

void lt_module_warn_cut(LtAudioInfo *info, size_t missing_bytes) {
    lt_audio_warn(info, "is cut short: %zu bytes of its instruments are missing; copy it again", missing_bytes);
}

void lt_audio_skip_tags(LtCursor *cursor) {
    enum { HAS_FOOTER = 0x10, FOOTER_SIZE = 10 };
    while (lt_cursor_accept(cursor, "ID3", 3)) {
        lt_cursor_skip(cursor, 2);
        const uint8_t flags = lt_cursor_u8(cursor);
        uint32_t size = 0;
        for (int i = 0; i < 4; i++) size = size << 7 | (lt_cursor_u8(cursor) & 0x7FU);
        lt_cursor_skip(cursor, size + (flags & HAS_FOOTER ? FOOTER_SIZE : 0));
    }
}
