/* Opens audio files, and decodes any part of one. Sounds, waves and music all get their samples here. Any thread. */
#ifndef LT_TYPES_AUDIO_DECODER_H
#define LT_TYPES_AUDIO_DECODER_H

#include "types/audio/parse/audio.h"

/* Finds out what the file holds. `info` points into the file and into `made`, which the caller frees in any case. */
LtStatus lt_audio_open(LtBytes file, LtBuffer *made, LtAudioInfo *info, LtError *error);

/* To start one, set `info` alone. It must outlive the decoder. */
typedef struct LtDecoder {
    const LtAudioInfo *info;
    struct LtVorbisDecoder *vorbis; /* each is made by the first read that needs it */
    struct LtMp3Decoder *mp3;
} LtDecoder;

/* Gives `count` frames of interleaved samples, which must lie within the file. Channels are in WAV's order. What cannot
 * be decoded is silence. False if memory ran out. Reading on from the last call is the quickest. */
bool lt_decoder_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples);

/* The same with all of the file's precision: the samples are floats if it is deep, and otherwise have 16 bits. */
bool lt_decoder_read_for_device(LtDecoder *decoder, uint64_t first, size_t count, void *samples);

static inline uint32_t lt_device_sample_bits(const LtAudioInfo *info) {
    return lt_audio_is_deep(info) ? 32 : 16;
}

void lt_decoder_close(LtDecoder *decoder);

#endif
