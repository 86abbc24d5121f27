/* Reading the headers of audio files, with the guards against what would crash or hang a decoder. Each check is given
 * an `info` with the format and the file's bytes, and fills the rest. What it has to make goes into `made`. */
#ifndef LT_TYPES_AUDIO_PARSE_CHECKS_H
#define LT_TYPES_AUDIO_PARSE_CHECKS_H

#include "base/cursor.h"
#include "types/audio/parse/audio.h"

LtStatus lt_wav_check(LtAudioInfo *info, LtBuffer *made, LtError *error);
LtStatus lt_mp3_check(LtAudioInfo *info, LtBuffer *made, LtError *error);
LtStatus lt_flac_check(LtAudioInfo *info, LtError *error);
LtStatus lt_xm_check(LtAudioInfo *info, LtBuffer *made, LtError *error);
LtStatus lt_mod_check(LtAudioInfo *info, LtBuffer *made, LtError *error);

/* MP3 calls this a frame. Here that word is kept for one sample of each channel. */
typedef struct LtMp3Packet {
    uint32_t offset;
    uint16_t size, frames;
} LtMp3Packet;

/* Whether MP3 starts within the first few thousand bytes, as in a piece that was cut from a stream. */
bool lt_mp3_starts_soon(LtBytes file);

/* Takes a loop point from a Vorbis comment such as LOOPSTART=44100, if it is one. Zero `tags` first. */
typedef struct LtLoopTags {
    uint64_t start, end, length;
} LtLoopTags;
void lt_loop_tags_read(LtLoopTags *tags, LtBytes comment, LtAudioInfo *info);

static inline LtLoop lt_loop_of_tags(LtLoopTags tags) {
    return (LtLoop){tags.start, tags.length > 0 ? tags.start + tags.length : tags.end};
}

LtStatus lt_audio_fail_cut(const LtAudioInfo *info, LtError *error);
LtStatus lt_audio_fail_damaged(const LtAudioInfo *info, const char *what, LtError *error);

/* Fails if a module has more of something, such as "channels", than raylib can play. */
LtStatus lt_module_check_limit(const LtAudioInfo *info, size_t count, size_t most, const char *what, LtError *error);

/* These keep the first flaw. The text follows "this WAV file ". `stated_frames` is 0 if the file does not say. */
void lt_audio_warn(LtAudioInfo *info, const char *format, ...) LT_PRINTF(2, 3);
void lt_audio_warn_cut(LtAudioInfo *info, uint64_t stated_frames);
void lt_module_warn_cut(LtAudioInfo *info, size_t missing_bytes);

/* Steps over the ID3v2 tags that come next, if any do. */
void lt_audio_skip_tags(LtCursor *cursor);

/* How long one tick of a module lasts. */
static inline double lt_module_tick_frames(unsigned beats_per_minute) {
    return 2.5 * LT_MODULE_SAMPLE_RATE / beats_per_minute;
}

#endif
