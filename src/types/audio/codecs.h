/* The codecs behind decoder.h. Each reads as lt_decoder_read does, into samples that are silence at first. */
#ifndef LT_TYPES_AUDIO_CODECS_H
#define LT_TYPES_AUDIO_CODECS_H

#include "types/audio/decoder.h"
#include "types/audio/parse/checks.h"

LtStatus lt_vorbis_check(LtAudioInfo *info, LtError *error);
bool lt_vorbis_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples);
void lt_vorbis_close(struct LtVorbisDecoder *decoder);

bool lt_mp3_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples);

LtStatus lt_qoa_check(LtAudioInfo *info, LtError *error);
void lt_qoa_read(const LtAudioInfo *info, uint64_t first, size_t count, int16_t *samples);

#endif
