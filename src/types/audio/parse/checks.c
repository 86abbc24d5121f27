/* What the checks of the audio formats share. */
#include "types/audio/parse/checks.h"

LtStatus lt_audio_fail_cut(const LtAudioInfo *info, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "this %s file is cut short; copy or export it again",
                   lt_sniff_name(info->format));
}

LtStatus lt_audio_fail_damaged(const LtAudioInfo *info, const char *what, LtError *error) {
    return lt_fail(error, LT_BAD_DATA, "this %s file is damaged: %s; copy or export it again",
                   lt_sniff_name(info->format), what);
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
