#define LT_NO_OVERRIDES

#include "types/audio/device.h"

#include "base/thread.h"

#include <lantern/overrides.h>

/* There is one device for the whole program, so no store can own these. */
static LtMutex mutex = LT_MUTEX_INITIALIZER;
static size_t users;
static bool is_closing;

bool lt_audio_device_enter(void) {
    lt_mutex_lock(&mutex);
    const bool is_open = !is_closing && IsAudioDeviceReady();
    users += is_open;
    lt_mutex_unlock(&mutex);
    return is_open;
}

void lt_audio_device_leave(void) {
    lt_mutex_lock(&mutex);
    users--;
    lt_mutex_unlock(&mutex);
}

void lt_close_audio_device(void) {
    lt_mutex_lock(&mutex);
    is_closing = true;
    while (users > 0) {
        lt_mutex_unlock(&mutex);
        lt_sleep_ms(1);
        lt_mutex_lock(&mutex);
    }
    CloseAudioDevice();
    is_closing = false;
    lt_mutex_unlock(&mutex);
}
