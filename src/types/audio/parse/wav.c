/* WAV, in its four containers: RIFF, big-endian RIFX, and the 64-bit RF64 and Wave64. */
#include "types/audio/parse/checks.h"

enum { PCM = 1, MS_ADPCM = 2, FLOAT = 3, A_LAW = 6, MU_LAW = 7, IMA_ADPCM = 0x11, MP3 = 0x55, EXTENSIBLE = 0xFFFE };

typedef struct Wav {
    bool is_big_endian, is_wave64;
    uint32_t encoding, sample_rate, channels, block_size, bits;
    uint64_t stated_frames; /* 0 if the file does not say */
    uint64_t stated_size;   /* of the samples */
    LtBytes samples;
} Wav;

static uint32_t read16(const Wav *wav, LtCursor *cursor) {
    return wav->is_big_endian ? lt_cursor_be16(cursor) : lt_cursor_le16(cursor);
}

static uint32_t read32(const Wav *wav, LtCursor *cursor) {
    return wav->is_big_endian ? lt_cursor_be32(cursor) : lt_cursor_le32(cursor);
}

static void read_layout(Wav *wav, LtCursor chunk) {
    wav->encoding = read16(wav, &chunk);
    wav->channels = read16(wav, &chunk);
    wav->sample_rate = read32(wav, &chunk);
    lt_cursor_skip(&chunk, 4);
    wav->block_size = read16(wav, &chunk);
    wav->bits = read16(wav, &chunk);
    lt_cursor_skip(&chunk, 8);
    if (wav->encoding == EXTENSIBLE) wav->encoding = read16(wav, &chunk);
}

/* The first loop of a `smpl` chunk, which states the loop's last frame. */
static LtLoop read_loop(const Wav *wav, LtCursor chunk) {
    lt_cursor_skip(&chunk, 28);
    const uint32_t count = read32(wav, &chunk);
    lt_cursor_skip(&chunk, 12);
    const uint32_t first = read32(wav, &chunk);
    const uint32_t last = read32(wav, &chunk);
    if (count == 0 || chunk.overrun) return (LtLoop){0};
    return (LtLoop){first, last == 0 || last == UINT32_MAX ? 0 : (uint64_t)last + 1};
}

static bool at_chunk(LtCursor cursor) {
    for (int i = 0; i < 4; i++) {
        const uint8_t letter = lt_cursor_u8(&cursor);
        if (letter < ' ' || letter > '~') return false;
    }
    return true;
}

/* A program that writes to a pipe cannot go back to fill in the size, and leaves zero or nearly the most that fits. */
static uint64_t size_of_samples(uint64_t stated, LtCursor cursor) {
    enum { NEARLY_2_GIB = 0x7FFF0000 };
    const bool is_unsized = stated == 0 ? !at_chunk(cursor) : stated >= NEARLY_2_GIB;
    return is_unsized ? lt_cursor_left(&cursor) : stated;
}

static void read_chunks(Wav *wav, LtAudioInfo *info) {
    enum { WAVE64_HEADER_SIZE = 24 };
    LtCursor cursor = lt_cursor(info->bytes);
    wav->is_big_endian = lt_cursor_accept(&cursor, "RIFX", 4);
    wav->is_wave64 = lt_cursor_accept(&cursor, "riff", 4);
    lt_cursor_seek(&cursor, wav->is_wave64 ? 40 : 12);
    while (!cursor.overrun) {
        LtCursor id = lt_cursor(lt_cursor_take(&cursor, wav->is_wave64 ? 16 : 4));
        uint64_t size = wav->is_wave64 ? lt_cursor_le64(&cursor) - WAVE64_HEADER_SIZE : read32(wav, &cursor);
        if (cursor.overrun) return;
        const bool is_data = !wav->samples.data && lt_cursor_accept(&id, "data", 4);
        if (is_data) size = wav->stated_size = size_of_samples(wav->stated_size ? wav->stated_size : size, cursor);

        LtCursor chunk = lt_cursor(lt_cursor_take(&cursor, LT_MIN(size, (uint64_t)lt_cursor_left(&cursor))));
        /* Some programs leave out the byte that should follow a chunk of odd size. */
        if (wav->is_wave64 || !at_chunk(cursor)) lt_cursor_skip(&cursor, (0 - size) % (wav->is_wave64 ? 8 : 2));
        if (is_data) {
            wav->samples = chunk.bytes;
        } else if (lt_cursor_accept(&id, "fmt ", 4) && wav->channels == 0) {
            read_layout(wav, chunk);
        } else if (lt_cursor_accept(&id, "fact", 4)) {
            wav->stated_frames = read32(wav, &chunk);
        } else if (lt_cursor_accept(&id, "smpl", 4)) {
            info->loop = read_loop(wav, chunk);
        } else if (lt_cursor_accept(&id, "ds64", 4) && !wav->samples.data) {
            lt_cursor_skip(&chunk, 8);
            wav->stated_size = lt_cursor_le64(&chunk);
        }
    }
}

static void write_header(LtBuffer *out, const Wav *wav, size_t size) {
    lt_buffer_append_string(out, "RIFF");
    lt_buffer_append_le(out, 36 + size + size % 2, 4);
    lt_buffer_append_string(out, "WAVEfmt ");
    lt_buffer_append_le(out, 16, 4);
    lt_buffer_append_le(out, wav->encoding, 2);
    lt_buffer_append_le(out, wav->channels, 2);
    lt_buffer_append_le(out, wav->sample_rate, 4);
    lt_buffer_append_le(out, (uint64_t)wav->sample_rate * wav->block_size, 4);
    lt_buffer_append_le(out, wav->block_size, 2);
    lt_buffer_append_le(out, wav->bits, 2);
    lt_buffer_append_string(out, "data");
    lt_buffer_append_le(out, size, 4);
}

void lt_wav_write_header(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, size_t size) {
    const Wav wav = {.encoding = bits == 32 ? FLOAT : PCM,
                     .sample_rate = sample_rate,
                     .channels = channels,
                     .block_size = channels * bits / 8,
                     .bits = bits};
    write_header(out, &wav, size);
}

void lt_wav_write(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, LtBytes samples) {
    lt_wav_write_header(out, sample_rate, channels, bits, samples.size);
    lt_buffer_append(out, samples.data, samples.size);
    lt_buffer_append(out, "", samples.size % 2);
}

/* raylib refuses some headers and rates that are right, so it gets whole blocks under the plainest header. */
static void copy_for_raylib(Wav wav, LtAudioInfo *info, LtBuffer *made) {
    const size_t padding_size = (wav.block_size - wav.samples.size % wav.block_size) % wav.block_size;
    wav.sample_rate = 8000;
    write_header(made, &wav, wav.samples.size + padding_size);
    lt_buffer_append(made, wav.samples.data, wav.samples.size);
    unsigned char *padding = lt_buffer_extend(made, padding_size);
    if (padding) memset(padding, 0, padding_size);
    info->coding = LT_CODING_WHOLE;
    info->bytes = lt_buffer_bytes(made);
}

/* Each block of ADPCM starts with a header for each channel, which holds its first sample or two. After that a byte is
 * two frames in mono, and one in stereo. */
static uint64_t count_adpcm_frames(const Wav *wav, uint64_t size) {
    const uint64_t header_size = (wav->encoding == MS_ADPCM ? 7 : 4) * (uint64_t)wav->channels;
    const uint64_t blocks = size / wav->block_size + (size % wav->block_size >= header_size);
    const uint64_t coded_size = LT_MIN(size, blocks * wav->block_size) - blocks * header_size;
    return coded_size * (wav->channels == 1 ? 2 : 1) + blocks * (wav->encoding == MS_ADPCM ? 2 : 1);
}

/* raylib stops at a block whose header is out of range, and leaves the rest of its samples unset. */
static bool has_sound_blocks(const Wav *wav) {
    const bool is_ima = wav->encoding == IMA_ADPCM;
    if (wav->block_size <= 7 * wav->channels || (is_ima && wav->block_size % (4 * wav->channels) != 0)) return false;
    for (size_t block = 0; block < wav->samples.size; block += wav->block_size) {
        for (size_t channel = 0; channel < wav->channels; channel++) {
            const size_t at = block + (is_ima ? 4 * channel + 2 : channel);
            if (at < wav->samples.size && wav->samples.data[at] > (is_ima ? 88 : 6)) return false;
        }
    }
    return true;
}

static LtStatus check_adpcm(const Wav *wav, LtAudioInfo *info, LtBuffer *made, LtError *error) {
    if (wav->bits != 4 || wav->channels > 2) {
        return lt_fail(error, LT_UNSUPPORTED, "only 4-bit mono or stereo ADPCM is supported; export it as 16-bit PCM");
    }
    if (!has_sound_blocks(wav)) return lt_audio_fail_damaged(info, "a block of samples is impossible", error);
    info->frames = count_adpcm_frames(wav, wav->samples.size);
    /* The stated length cuts off what fills up the last block. Any other is a writer's mistake. */
    if (wav->stated_frames > 0 && info->frames - wav->stated_frames < count_adpcm_frames(wav, wav->block_size)) {
        info->frames = wav->stated_frames;
    }
    copy_for_raylib(*wav, info, made);
    return LT_OK;
}

static LtStatus check_samples(Wav *wav, LtAudioInfo *info, LtBuffer *made, LtError *error) {
    bool known_bits = wav->bits == 8;
    switch (wav->encoding) {
    case MP3: return lt_mp3_check(info, made, error);
    case MS_ADPCM:
    case IMA_ADPCM: return check_adpcm(wav, info, made, error);
    case PCM: known_bits = wav->bits >= 1 && wav->bits <= 64; break;
    case FLOAT: known_bits = wav->bits == 32 || wav->bits == 64; break;
    case A_LAW:
    case MU_LAW: break;
    default:
        return lt_fail(error, LT_UNSUPPORTED,
                       "this WAV file is compressed with codec 0x%04X, which is not supported; export it as 16-bit PCM",
                       (unsigned)wav->encoding);
    }
    if (!known_bits) return lt_audio_fail_damaged(info, "its sample size is impossible", error);
    info->coding = wav->encoding == FLOAT ? LT_CODING_FLOAT : LT_CODING_INTEGER;
    info->is_big_endian = wav->is_big_endian;
    /* Some programs give 24 bits the room of 32. */
    info->sample_bytes =
        wav->bits > 16 && wav->bits < 32 && wav->block_size == 4 * wav->channels ? 4 : (wav->bits + 7) / 8;
    wav->block_size = info->sample_bytes * wav->channels;
    info->frames = wav->samples.size / wav->block_size;
    if (wav->encoding == A_LAW || wav->encoding == MU_LAW) copy_for_raylib(*wav, info, made);
    return LT_OK;
}

LtStatus lt_wav_check(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    const size_t file_size = info->bytes.size;
    Wav wav = {0};
    read_chunks(&wav, info);
    if (!wav.samples.data) return lt_audio_fail_cut(info, error);
    if (wav.channels == 0) return lt_audio_fail_damaged(info, "it states no format", error);
    info->bytes = wav.samples;
    info->sample_rate = wav.sample_rate;
    info->channels = wav.channels;
    LT_TRY(check_samples(&wav, info, made, error));

    /* Some programs count the header as samples, or the byte that pads them. */
    if (wav.stated_size > file_size) {
        lt_audio_warn_cut(info, info->frames * wav.stated_size / LT_MAX(wav.samples.size, (size_t)1));
    } else if (wav.stated_size > wav.samples.size) {
        lt_audio_warn(info, "states %zu bytes of samples and holds %zu, which all play; export it again",
                      (size_t)wav.stated_size, wav.samples.size);
    }
    return LT_OK;
}
