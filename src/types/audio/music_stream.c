/* raylib has no way to play a decoder of ours as Music. But it reads a WAV through callbacks, which are the first
 * members of dr_wav's public struct. So it is given the header of a WAV, and callbacks that decode the rest of that
 * file when it is read. */
#include "types/audio/music_stream.h"

#include "types/audio/decoder.h"

#include <string.h>

enum { WINDOW_FRAMES = 4096 };

typedef struct Source {
    LtDecoder decoder;
    uint64_t cursor; /* the next frame for raylib. For a voice it counts on through each repeat */

    /* For a voice. */
    bool loops;
    uint64_t first_cursor; /* when raylib's count of frames was 0 */
    unsigned char *half;   /* room for half of raylib's buffer, which is what it takes at a time */
    size_t half_frames;

    /* What was decoded last. A short loop fits in it, and is not decoded again for each repeat. */
    uint64_t window_start;
    size_t window_frames;
    unsigned char *window;
} Source;

/* The start of `drwav`, since dr_wav 0.14. */
typedef enum SeekOrigin { FROM_START, FROM_CURSOR } SeekOrigin;
typedef struct WavCallbacks {
    size_t (*read)(void *user, void *bytes, size_t size);
    size_t (*write)(void *user, const void *bytes, size_t size);
    uint32_t (*seek)(void *user, int offset, SeekOrigin origin);
    uint32_t (*tell)(void *user, int64_t *position);
    void *user;
} WavCallbacks;

static size_t frame_size(const LtAudioInfo *info) {
    return (size_t)info->channels * lt_device_sample_bits(info) / 8;
}

static Source *source_of(Music music) {
    return ((const WavCallbacks *)music.ctxData)->user;
}

static uint64_t frame_at(const Source *source, uint64_t cursor) {
    return source->loops ? lt_loop_frame(source->decoder.info->loop, cursor) : cursor;
}

/* Gives up to `count` frames, and returns how many. */
static size_t give_frames(Source *source, unsigned char *bytes, size_t count) {
    const LtAudioInfo *info = source->decoder.info;
    const uint64_t frame = frame_at(source, source->cursor);
    const uint64_t end = source->loops ? info->loop.end : info->frames;
    if (frame >= end) {
        memset(bytes, 0, count * frame_size(info));
        return count;
    }
    if (frame - source->window_start >= source->window_frames) {
        source->window_start = frame;
        source->window_frames = (size_t)LT_MIN(info->frames - frame, (uint64_t)WINDOW_FRAMES);
        lt_decoder_read_for_device(&source->decoder, frame, source->window_frames, source->window);
    }
    count = (size_t)LT_MIN((uint64_t)count, LT_MIN(end, source->window_start + source->window_frames) - frame);
    memcpy(bytes, source->window + (frame - source->window_start) * frame_size(info), count * frame_size(info));
    return count;
}

static void fill(Source *source, unsigned char *bytes, size_t count) {
    for (size_t done = 0; done < count;) {
        const size_t given = give_frames(source, bytes + done * frame_size(source->decoder.info), count - done);
        source->cursor += given;
        done += given;
    }
}

static size_t read_wav(void *user, void *bytes, size_t size) {
    Source *source = user;
    fill(source, bytes, size / frame_size(source->decoder.info));
    return size;
}

static uint32_t seek_wav(void *user, int offset, SeekOrigin origin) {
    Source *source = user;
    /* From the start, dr_wav only ever goes to the first sample. */
    source->cursor = origin == FROM_START ? 0 : source->cursor + (size_t)offset / frame_size(source->decoder.info);
    return true;
}

/* raylib is told the size of the whole file, though it reads only up to the first sample while it opens one. */
static Music open_wav(const LtAudioInfo *info) {
    enum { MOST_WAV_RATE = 384000 };
    const size_t size = (size_t)info->frames * frame_size(info);
    const uint32_t bits = lt_device_sample_bits(info);
    LtBuffer header = {0};
    lt_wav_write_header(&header, LT_MIN(info->sample_rate, (uint32_t)MOST_WAV_RATE), info->channels, bits, size);
    Music music = {0};
    if (!header.failed) music = LoadMusicStreamFromMemory(".wav", header.data, (int)(header.size + size));
    lt_buffer_free(&header);
    if (music.ctxData && music.stream.sampleRate != info->sample_rate) {
        UnloadAudioStream(music.stream);
        music.stream = LoadAudioStream(info->sample_rate, bits, info->channels);
    }
    return music;
}

/* raylib 6.0 forgets to free a WAV's decoder, which is one block that owns nothing. */
static void close_wav(Music music) {
    UnloadAudioStream(music.stream);
    MemFree(music.ctxData);
}

Music lt_music_stream_open(const LtAudioInfo *info) {
    const Music music = open_wav(info);
    WavCallbacks *callbacks = music.ctxData;
    if (!callbacks) return (Music){0};

    /* For a WAV in memory, dr_wav is its own user. Anything else there means that the struct has changed. */
    const size_t size = sizeof(Source) + WINDOW_FRAMES * frame_size(info);
    Source *source = callbacks->user == callbacks ? lt_allocate(NULL, size) : NULL;
    if (!source) {
        close_wav(music);
        return (Music){0};
    }
    *source = (Source){.decoder.info = info, .window = (unsigned char *)(source + 1)};
    *callbacks = (WavCallbacks){.read = read_wav, .seek = seek_wav, .user = source};
    return music;
}

void lt_music_stream_close(Music music) {
    Source *source = source_of(music);
    close_wav(music);
    lt_decoder_close(&source->decoder);
    lt_free(NULL, source->half);
    lt_free(NULL, source);
}

size_t lt_music_stream_bytes(const LtAudioInfo *info) {
    /* Near enough: it depends on the file. */
    enum { VORBIS_STATE_BYTES = 200000, MP3_STATE_BYTES = 28000 };
    const size_t window_bytes = WINDOW_FRAMES * frame_size(info);
    if (info->coding == LT_CODING_VORBIS) return window_bytes + VORBIS_STATE_BYTES;
    return window_bytes + (info->coding == LT_CODING_MP3 ? MP3_STATE_BYTES : 0);
}

/* ---- For voices ---- */

enum { WRAP = 1 << 24 };

/* How many frames raylib has played since it started, modulo WRAP: those it was given, less those still queued. */
static uint64_t count_played(Music music) {
    /* At one frame a second, the time played is an exact count, up to a length that a float can hold. */
    music.stream.sampleRate = 1;
    music.frameCount = WRAP;
    music.looping = true;
    return (uint64_t)GetMusicTimePlayed(music);
}

static uint64_t count_queued(Music music) {
    const Source *source = source_of(music);
    return (source->cursor - source->first_cursor - count_played(music)) % WRAP;
}

/* raylib does not tell the size of a buffer. But given no frames, it queues half a buffer of silence. */
static size_t measure_half(Music music) {
    PlayMusicStream(music);
    PauseMusicStream(music);
    UpdateAudioStream(music.stream, "", 0);
    return (size_t)(WRAP - count_played(music));
}

bool lt_music_stream_play(Music music, uint64_t frame, bool loops) {
    Source *source = source_of(music);
    if (!source->half) {
        source->half_frames = measure_half(music);
        source->half = lt_allocate(NULL, source->half_frames * frame_size(source->decoder.info));
    }
    source->loops = loops;
    source->cursor = source->first_cursor = frame;
    PlayMusicStream(music);
    return source->half != NULL;
}

/* UpdateMusicStream would hold up the device while it decodes, and into memory that CloseAudioDevice frees. */
void lt_music_stream_feed(Music music) {
    Source *source = source_of(music);
    for (int i = 0; i < 2 && IsAudioStreamProcessed(music.stream); i++) {
        fill(source, source->half, source->half_frames);
        UpdateAudioStream(music.stream, source->half, (int)source->half_frames);
    }
}

uint64_t lt_music_stream_position(Music music) {
    const Source *source = source_of(music);
    return frame_at(source, source->cursor - count_queued(music));
}

bool lt_music_stream_set_loops(Music music, bool loops) {
    Source *source = source_of(music);
    const uint64_t played = source->cursor - count_queued(music);
    const uint64_t repeated = played - frame_at(source, played);
    if (source->cursor - repeated > source->decoder.info->loop.end) return false;
    source->cursor -= repeated;
    source->first_cursor -= repeated;
    source->loops = loops;
    return true;
}

void lt_music_stream_release(Music music) {
    Source *source = source_of(music);
    lt_free(NULL, source->half);
    source->half = NULL;
    source->loops = false;
}
