/* A raylib Music that plays what a decoder gives. Only one thread may use it at a time. */
#ifndef LT_TYPES_AUDIO_MUSIC_STREAM_H
#define LT_TYPES_AUDIO_MUSIC_STREAM_H

#include "types/audio/parse/audio.h"

#include <raylib.h>

/* raylib's calls drive the result as they do any Music: all of the file plays, and repeats from its start. `info` must
 * outlive it. Without `ctxData` if raylib cannot make it. */
Music lt_music_stream_open(const LtAudioInfo *info);
void lt_music_stream_close(Music music);

/* Takes the stream over for a voice, and starts it at a frame. It then never ends: it repeats the loop, or else goes on
 * with silence. False if memory ran out. Nothing is decoded until it is fed. */
bool lt_music_stream_play(Music music, uint64_t frame, bool loops);
void lt_music_stream_feed(Music music);

/* For a stream that has been taken over: the frame that the device has reached. Past the end if it is over. */
uint64_t lt_music_stream_position(Music music);

/* Changes whether it loops. False if what is already queued would be wrong, so that it has to be started again. */
bool lt_music_stream_set_loops(Music music, bool loops);

/* Hands it back to raylib's calls. */
void lt_music_stream_release(Music music);

/* What a stream takes, beside raylib's buffer. */
size_t lt_music_stream_bytes(const LtAudioInfo *info);

#endif
