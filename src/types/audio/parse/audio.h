/* What is known of an audio file before it is decoded. */
#ifndef LT_TYPES_AUDIO_PARSE_AUDIO_H
#define LT_TYPES_AUDIO_PARSE_AUDIO_H

#include "base/buffer.h"
#include "formats/sniff.h"

enum { LT_MODULE_SAMPLE_RATE = 48000, LT_MOST_AUDIO_CHANNELS = 16 };

/* How the samples are stored. */
typedef enum LtCoding {
    LT_CODING_INTEGER,
    LT_CODING_FLOAT,
    LT_CODING_VORBIS,
    LT_CODING_MP3,
    LT_CODING_QOA,
    LT_CODING_WHOLE, /* raylib decodes it, and only all at once */
    LT_CODING_MODULE /* raylib plays it, and only to a device */
} LtCoding;

/* In frames. `end` is the first frame after the loop. */
typedef struct LtLoop {
    uint64_t start, end;
} LtLoop;

typedef struct LtAudioInfo {
    LtFormat format;
    LtCoding coding;
    LtBytes bytes; /* what the decoder reads: a part of the file, or a mended copy */
    uint32_t sample_rate, channels;
    uint64_t frames; /* close rather than exact for modules */
    LtLoop loop;     /* as the file states it, with 0 for what it leaves out; in a track, within the frames */

    uint32_t sample_bytes; /* for integers and floats */
    bool is_big_endian;
    LtBytes packets;         /* for MP3: an LtMp3Packet for each */
    uint32_t leading_frames; /* for MP3: what is decoded before the first frame of sound */
    size_t player_bytes;     /* for modules: what each of raylib's players makes of the file */

    char warning[256]; /* empty, or the file's flaw */
} LtAudioInfo;

static inline bool lt_audio_is_module(const LtAudioInfo *info) {
    return info->coding == LT_CODING_MODULE;
}

/* Whether 16 bits cannot hold its samples, so that it is played as floats. */
static inline bool lt_audio_is_deep(const LtAudioInfo *info) {
    return info->sample_bytes > sizeof(int16_t);
}

static inline double lt_audio_seconds(const LtAudioInfo *info) {
    return info->sample_rate > 0 ? (double)info->frames / info->sample_rate : 0;
}

/* The frame that is heard after `played` frames, when the loop repeats for ever. */
static inline uint64_t lt_loop_frame(LtLoop loop, uint64_t played) {
    return played < loop.end ? played : loop.start + (played - loop.start) % (loop.end - loop.start);
}

/* Appends a WAV of interleaved samples: unsigned if they have 8 bits, signed if 16, and float if 32. */
void lt_wav_write(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, LtBytes samples);
void lt_wav_write_header(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, size_t size);

#endif
