/* Checks an audio file before raylib sees it: raylib plays half a file in silence, and hangs on some. */
#ifndef LT_TYPES_AUDIO_PARSE_AUDIO_H
#define LT_TYPES_AUDIO_PARSE_AUDIO_H

#include "base/buffer.h"
#include "formats/sniff.h"

enum { LT_MODULE_SAMPLE_RATE = 48000 };

typedef struct LtAudioInfo {
    LtFormat format;
    LtBytes bytes; /* what to give raylib: the file, or a mended copy */
    uint32_t sample_rate, channels;
    uint64_t frames;     /* never 0; close rather than exact for ADPCM and modules */
    size_t player_bytes; /* what each of raylib's music players makes of the file, beyond a decoder's state */
    bool streams;        /* raylib's music player gets it right */
    const char *warning; /* NULL, or how it will differ from what its author heard */
} LtAudioInfo;

/* A file that is sound, but that raylib would get wrong, is copied to `mended` in a form that it gets right. */
LtStatus lt_audio_check(LtBytes file, LtBuffer *mended, LtAudioInfo *info, LtError *error);

static inline bool lt_audio_is_module(const LtAudioInfo *info) {
    return info->format == LT_FORMAT_XM || info->format == LT_FORMAT_MOD;
}

static inline double lt_audio_seconds(const LtAudioInfo *info) {
    return info->sample_rate > 0 ? (double)info->frames / info->sample_rate : 0;
}

/* Appends a WAV of interleaved samples: unsigned if they have 8 bits, signed if 16, and float if 32. */
void lt_wav_write(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, LtBytes samples);

#endif
