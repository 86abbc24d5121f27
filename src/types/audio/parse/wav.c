/* WAV, in its four containers: RIFF, big-endian RIFX, and the 64-bit RF64 and Wave64. */
#include "types/audio/parse/checks.h"

enum { PCM = 1, MS_ADPCM = 2, FLOAT = 3, A_LAW = 6, MU_LAW = 7, IMA_ADPCM = 0x11, EXTENSIBLE = 0xFFFE };

typedef enum Container { RIFF, RIFX, RF64, WAVE64 } Container;

typedef struct Wav {
    Container container;
    uint32_t encoding, block_size, bits;
    uint64_t stated_frames; /* 0 if the file does not say */
    uint64_t long_data_size;
    size_t data_offset;
    uint64_t data_size;
} Wav;

static uint32_t read16(const Wav *wav, LtCursor *cursor) {
    return wav->container == RIFX ? lt_cursor_be16(cursor) : lt_cursor_le16(cursor);
}

static uint32_t read32(const Wav *wav, LtCursor *cursor) {
    return wav->container == RIFX ? lt_cursor_be32(cursor) : lt_cursor_le32(cursor);
}

static void read_layout(Wav *wav, LtCursor chunk, LtAudioInfo *info) {
    wav->encoding = read16(wav, &chunk);
    info->channels = read16(wav, &chunk);
    info->sample_rate = read32(wav, &chunk);
    lt_cursor_skip(&chunk, 4);
    wav->block_size = read16(wav, &chunk);
    wav->bits = read16(wav, &chunk);
    lt_cursor_skip(&chunk, 8);
    if (wav->encoding == EXTENSIBLE) wav->encoding = read16(wav, &chunk);
}

/* Reads the chunks up to the samples. */
static bool find_data(Wav *wav, LtAudioInfo *info) {
    enum { WAVE64_HEADER_SIZE = 24 };
    const bool wide = wav->container == WAVE64;
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_skip(&cursor, wide ? 40 : 12);
    for (;;) {
        LtCursor id = lt_cursor(lt_cursor_take(&cursor, wide ? 16 : 4));
        const uint64_t size = wide ? lt_cursor_le64(&cursor) - WAVE64_HEADER_SIZE : read32(wav, &cursor);
        if (cursor.overrun) return false;
        if (lt_cursor_accept(&id, "data", 4)) {
            wav->data_offset = cursor.position;
            wav->data_size = wav->container == RF64 ? wav->long_data_size : size;
            return true;
        }
        LtCursor chunk = lt_cursor(lt_cursor_take(&cursor, size));
        lt_cursor_skip(&cursor, (0 - size) % (wide ? 8 : 2));
        if (lt_cursor_accept(&id, "fmt ", 4)) {
            read_layout(wav, chunk, info);
        } else if (lt_cursor_accept(&id, "fact", 4)) {
            wav->stated_frames = read32(wav, &chunk);
        } else if (lt_cursor_accept(&id, "ds64", 4)) {
            lt_cursor_skip(&chunk, 8);
            wav->long_data_size = lt_cursor_le64(&chunk);
        }
    }
}

/* A program that writes to a pipe cannot go back to fill in the sizes, and leaves zero or nearly the most that fits. */
static bool is_unsized(const Wav *wav, LtBytes file) {
    enum { NEARLY_2_GIB = 0x7FFF0000 };
    LtCursor cursor = lt_cursor(file);
    lt_cursor_skip(&cursor, 4);
    const bool ends_at_data = lt_cursor_le32(&cursor) <= wav->data_offset;
    const size_t present = file.size - wav->data_offset;
    if (wav->container != RIFF) return false;
    return wav->data_size == 0 ? ends_at_data : wav->data_size >= NEARLY_2_GIB && wav->data_size > present;
}

static void fill_in_sizes(Wav *wav, LtBytes file, LtBuffer *mended) {
    wav->data_size = file.size - wav->data_offset;
    wav->stated_frames = 0;
    lt_buffer_append_string(mended, "RIFF");
    lt_buffer_append_le(mended, file.size - 8, 4);
    lt_buffer_append(mended, file.data + 8, wav->data_offset - 12);
    lt_buffer_append_le(mended, wav->data_size, 4);
    lt_buffer_append(mended, file.data + wav->data_offset, (size_t)wav->data_size);
}

/* Each block of ADPCM starts with a header for each channel, which holds its first sample or two. */
static LtStatus count_adpcm_frames(const Wav *wav, LtAudioInfo *info, LtError *error) {
    const uint32_t header_size = (wav->encoding == MS_ADPCM ? 7 : 4) * info->channels;
    const uint32_t header_frames = wav->encoding == MS_ADPCM ? 2 : 1;
    if (wav->bits != 4 || info->channels > 2) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "raylib decodes only 4-bit mono or stereo ADPCM; export it as 16-bit PCM");
    }
    if (wav->block_size <= header_size) return lt_audio_fail_damaged(info, "its blocks are too small", error);

    const uint64_t blocks = (wav->data_size + wav->block_size - 1) / wav->block_size;
    if (wav->data_size < blocks * header_size) return lt_audio_fail_cut(info, error);
    info->frames = (wav->data_size - blocks * header_size) * 2 / info->channels + blocks * header_frames;
    info->streams = false;
    return wav->encoding == MS_ADPCM && wav->stated_frames > info->frames ? lt_audio_fail_cut(info, error) : LT_OK;
}

static LtStatus count_frames(const Wav *wav, LtAudioInfo *info, LtError *error) {
    bool known_bits = false;
    switch (wav->encoding) {
    case MS_ADPCM:
    case IMA_ADPCM: return count_adpcm_frames(wav, info, error);
    case PCM: known_bits = wav->bits >= 1 && wav->bits <= 64; break;
    case FLOAT: known_bits = wav->bits == 32 || wav->bits == 64; break;
    case A_LAW:
    case MU_LAW: known_bits = wav->bits == 8; break;
    default:
        return lt_fail(error, LT_UNSUPPORTED,
                       "this WAV file is compressed with codec 0x%04X, which raylib lacks; export it as 16-bit PCM",
                       (unsigned)wav->encoding);
    }
    if (!known_bits) return lt_audio_fail_damaged(info, "its sample size is impossible", error);
    info->frames = wav->data_size / ((uint64_t)(wav->bits + 7) / 8 * info->channels);
    info->streams = wav->bits == 16 || wav->bits == 24 || wav->bits == 32;
    return LT_OK;
}

LtStatus lt_wav_check(LtAudioInfo *info, LtBuffer *mended, LtError *error) {
    LtCursor cursor = lt_cursor(info->bytes);
    Wav wav = {.container = lt_cursor_accept(&cursor, "RIFF", 4)   ? RIFF
                            : lt_cursor_accept(&cursor, "RIFX", 4) ? RIFX
                            : lt_cursor_accept(&cursor, "RF64", 4) ? RF64
                                                                   : WAVE64};
    if (!find_data(&wav, info)) return lt_audio_fail_cut(info, error);
    if (info->channels == 0 || wav.block_size == 0) return lt_audio_fail_damaged(info, "it states no format", error);
    if (is_unsized(&wav, info->bytes)) fill_in_sizes(&wav, info->bytes, mended);
    if (wav.data_size > info->bytes.size - wav.data_offset) return lt_audio_fail_cut(info, error);
    return count_frames(&wav, info, error);
}

void lt_wav_write(LtBuffer *out, uint32_t sample_rate, uint32_t channels, uint32_t bits, LtBytes samples) {
    const uint32_t block_size = channels * bits / 8;
    lt_buffer_append_string(out, "RIFF");
    lt_buffer_append_le(out, 36 + samples.size + samples.size % 2, 4);
    lt_buffer_append_string(out, "WAVEfmt ");
    lt_buffer_append_le(out, 16, 4);
    lt_buffer_append_le(out, bits == 32 ? FLOAT : PCM, 2);
    lt_buffer_append_le(out, channels, 2);
    lt_buffer_append_le(out, sample_rate, 4);
    lt_buffer_append_le(out, (uint64_t)sample_rate * block_size, 4);
    lt_buffer_append_le(out, block_size, 2);
    lt_buffer_append_le(out, bits, 2);
    lt_buffer_append_string(out, "data");
    lt_buffer_append_le(out, samples.size, 4);
    lt_buffer_append(out, samples.data, samples.size);
    lt_buffer_append(out, "", samples.size % 2);
}
