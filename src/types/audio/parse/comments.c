/* Loop points in Vorbis comments, and FLAC's header, which has such comments too. */
#include "base/text.h"
#include "formats/words.h"
#include "types/audio/parse/checks.h"

/* A count of frames, or a time such as 12.5 or 1:02.5. */
static bool read_point(LtBytes text, uint32_t sample_rate, uint64_t *frames) {
    const bool is_time = memchr(text.data, ':', text.size) || memchr(text.data, '.', text.size);
    double total = 0;
    for (size_t start = 0, end = 0; start <= text.size; start = ++end) {
        while (end < text.size && text.data[end] != ':') end++;
        LtCursor part = lt_cursor((LtBytes){text.data + start, end - start});
        double number;
        if (!lt_word_to_number(lt_take_word(&part), &number) || number < 0) return false;
        total = total * 60 + number;
    }
    *frames = (uint64_t)LT_MIN(total * (is_time ? sample_rate : 1) + 0.5, 1e15);
    return true;
}

void lt_loop_tags_read(LtLoopTags *tags, LtBytes comment, LtAudioInfo *info) {
    char key[16] = {0};
    size_t at = 0;
    for (size_t used = 0; at < comment.size && comment.data[at] != '=' && used + 1 < sizeof key; at++) {
        if (!strchr("_- ", comment.data[at])) key[used++] = (char)comment.data[at];
    }
    uint64_t *const points[] = {&tags->start, &tags->end, &tags->length};
    const int index = lt_word_index_caseless("loopstart loopend looplength", key);
    if (index < 0 || at + 1 >= comment.size) return;
    if (!read_point((LtBytes){comment.data + at + 1, comment.size - at - 1}, info->sample_rate, points[index])) {
        lt_audio_warn(info, "has a tag %s that is neither a count of samples nor a time, and is ignored", key);
    }
}

static void read_comments(LtCursor block, LtAudioInfo *info) {
    LtLoopTags tags = {0};
    lt_cursor_skip(&block, lt_cursor_le32(&block));
    for (uint32_t count = lt_cursor_le32(&block); count > 0 && !block.overrun; count--) {
        lt_loop_tags_read(&tags, lt_cursor_take(&block, lt_cursor_le32(&block)), info);
    }
    info->loop = lt_loop_of_tags(tags);
}

LtStatus lt_flac_check(LtAudioInfo *info, LtError *error) {
    enum { STREAM_INFO = 0, COMMENTS = 4 };
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_skip(&cursor, 4);
    for (uint32_t header = 0; header >> 31 == 0 && !cursor.overrun;) {
        header = lt_cursor_be32(&cursor);
        LtCursor block = lt_cursor(lt_cursor_take(&cursor, header & 0xFFFFFF));
        if ((header >> 24 & 0x7F) == COMMENTS) read_comments(block, info);
        if ((header >> 24 & 0x7F) != STREAM_INFO) continue;
        lt_cursor_skip(&block, 10);
        const uint32_t packed = lt_cursor_be32(&block);
        info->sample_rate = packed >> 12;
        info->channels = (packed >> 9 & 7) + 1;
        info->frames = (uint64_t)(packed & 15) << 32 | lt_cursor_be32(&block);
    }
    info->coding = LT_CODING_WHOLE;
    if (cursor.overrun) return lt_audio_fail_cut(info, error);
    if (info->frames > 0) return LT_OK;
    return lt_fail(error, LT_UNSUPPORTED, "this FLAC file does not state its length; encode it to a file, not a pipe");
}
