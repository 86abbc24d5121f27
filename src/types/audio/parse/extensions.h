/* The extensions of audio files. */
#ifndef LT_TYPES_AUDIO_PARSE_EXTENSIONS_H
#define LT_TYPES_AUDIO_PARSE_EXTENSIONS_H

/* Opus cannot be decoded, but is here so that `check` says what to convert it to. */
#define LT_SAMPLED_EXTENSIONS "wav ogg mp3 qoa flac opus"
#define LT_MODULE_EXTENSIONS "xm mod"

#endif
