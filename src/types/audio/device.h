/* raylib's CloseAudioDevice destroys its lock without regard for other threads, and one that is inside raylib then
 * hangs or crashes. So Lantern's threads say when they are, and closing waits for them. Any thread. */
#ifndef LT_TYPES_AUDIO_DEVICE_H
#define LT_TYPES_AUDIO_DEVICE_H

#include <stdbool.h>

/* False if there is no device. Otherwise it stays open until lt_audio_device_leave. */
bool lt_audio_device_enter(void);
void lt_audio_device_leave(void);

#endif
