/* The checks behind lt_audio_check. Each is given an `info` with the format and the file's bytes, and fills the rest.
 */
#ifndef LT_TYPES_AUDIO_PARSE_CHECKS_H
#define LT_TYPES_AUDIO_PARSE_CHECKS_H

#include "base/cursor.h"
#include "types/audio/parse/audio.h"

LtStatus lt_wav_check(LtAudioInfo *info, LtBuffer *mended, LtError *error);
LtStatus lt_vorbis_check(LtAudioInfo *info, LtError *error);
LtStatus lt_mp3_check(LtAudioInfo *info, LtError *error);
LtStatus lt_xm_check(LtAudioInfo *info, LtError *error);
LtStatus lt_mod_check(LtAudioInfo *info, LtBuffer *mended, LtError *error);

LtStatus lt_audio_fail_cut(const LtAudioInfo *info, LtError *error);
LtStatus lt_audio_fail_damaged(const LtAudioInfo *info, const char *what, LtError *error);

/* Steps over the ID3v2 tags that come next, if any do. */
void lt_audio_skip_tags(LtCursor *cursor);

/* How long one tick of a module lasts. */
static inline double lt_module_tick_frames(unsigned beats_per_minute) {
    return 2.5 * LT_MODULE_SAMPLE_RATE / beats_per_minute;
}

#endif
