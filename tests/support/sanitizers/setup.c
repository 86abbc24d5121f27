/* Linked into every program of a sanitized build. It holds the only suppressions there are: faults of raylib's own and
 * of the GL driver's, each with its reason. */

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers look for these names */
#define FOR_THE_SANITIZERS __attribute__((visibility("default")))
FOR_THE_SANITIZERS const char *__lsan_default_suppressions(void);
FOR_THE_SANITIZERS const char *__lsan_default_options(void);
FOR_THE_SANITIZERS const char *__tsan_default_suppressions(void);
FOR_THE_SANITIZERS int dlclose(void *library);

const char *__lsan_default_suppressions(void) {
    /* UnloadSoundAlias never frees its resampler's 64 bytes. A buffer that was not unloaded at all stays on raylib's
     * own list, so this hides nothing that the sanitizer could have seen. Nor does raylib free the processors that
     * are still attached to a buffer, nor the normals in its VOX loader, which only a test calls, to compare with. */
    return "leak:LoadAudioBuffer\n"
           "leak:AttachAudioStreamProcessor\n"
           "leak:Vox_LoadFromMemory\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

const char *__tsan_default_suppressions(void) {
    return
        /* raylib's stb_image writes why a decode failed to one global, which nobody reads. */
        "race:stbi__g_failure_reason\n"
        /* raylib's stb_vorbis fills one global table, with the same numbers, for each file that it opens. */
        "race:crc_table\n"
        /* raylib destroys its audio mutex before it stops the thread that locks it, which then mixes unlocked. */
        "race:CloseAudioDevice\n"
        "race:OnSendAudioDataToDevice\n"
        /* Its calls that stop or free a player lock that mutex even after the device has been closed. */
        "mutex:ma_mutex_lock\n"
        "mutex:ma_mutex_unlock\n"
        "mutex:lt_track_return_sound\n" /* where the unlocking is a tail call, and so has no frame of raylib's */
        "mutex:OnSendAudioDataToDevice\n"
        "mutex:ma_device__handle_data_callback\n"
        /* Mesa's software renderer destroys a fence while one of its threads may still be unlocking it. */
        "race:swrast_dri.so\n"
        "mutex:swrast_dri.so\n";
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Mesa keeps its caches in globals and is unloaded with the window, after which they would look leaked, from code that
 * no suppression could name. So libraries stay loaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
