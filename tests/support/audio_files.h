/* Makes audio files. A tone is a sine at half of full scale. The bytes last until the program ends. */
#ifndef TESTING_AUDIO_FILES_H
#define TESTING_AUDIO_FILES_H

#include "support/testing.h"

enum { TONE_HZ = 440 };

/* 16-bit mono. */
LtBytes tone_wav(double seconds, uint32_t sample_rate);

/* What a shell command writes to stdout, given half a second of stereo tone_wav at 44,100 Hz as `in.wav`. */
LtBytes encode_tone(const char *command);

/* 16-bit mono noise, in which any slip of one sample shows. With a `loop_end`, it has a `smpl` chunk. */
LtBytes noise_wav(uint32_t frames, uint32_t sample_rate, uint32_t loop_start, uint32_t loop_end);

/* What a shell command writes to stdout, given these bytes as `in.wav`. */
LtBytes encode(LtBytes wav, const char *command);

/* An effect on one channel of a module: 0xD00 is a break to row 0. */
typedef struct ModuleEffect {
    unsigned pattern, row, channel, effect;
} ModuleEffect;

/* Both play patterns 0, 1, 0, of 64 rows that last MODULE_ROW_FRAMES each at 48,000 Hz. */
enum { MODULE_ROW_FRAMES = 960, MOD_TONE_HZ = 259, XM_TONE_HZ = 261 };
LtBytes tone_mod(const ModuleEffect *effects, size_t count);
LtBytes tone_xm(const ModuleEffect *effects, size_t count);

#endif
