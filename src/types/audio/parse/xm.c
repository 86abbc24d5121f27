/* FastTracker 2 modules. raylib's player trusts every count in one, and reads zeros past its end. */
#include "types/audio/parse/checks.h"

enum { MOST_POSITIONS = 255, MOST_PATTERNS = 256, MOST_ROWS = 256, MOST_CHANNELS = 128, MOST_INSTRUMENTS = 256 };
enum { JUMP = 0xB, BREAK = 0xD, EXTENDED = 0xE, SET_SPEED = 0xF };
enum { MOST_MISSING_BYTES = 1 << 20 };

typedef struct Pattern {
    unsigned rows;
    LtBytes notes;
} Pattern;

typedef struct Xm {
    unsigned length, restart, channels, pattern_count, instrument_count, ticks_per_row, beats_per_minute;
    LtBytes order;
    Pattern patterns[MOST_PATTERNS];
} Xm;

typedef struct Effect {
    unsigned kind, value;
} Effect;

/* Takes a part that starts with its own size, and returns it from after that. */
static LtCursor take_sized(LtCursor *cursor) {
    const uint32_t size = lt_cursor_le32(cursor);
    return lt_cursor(lt_cursor_take(cursor, (uint64_t)size - 4));
}

static LtStatus fail_count(const LtAudioInfo *info, LtError *error) {
    return lt_audio_fail_damaged(info, "a count in it is out of range", error);
}

static LtStatus read_header(LtCursor header, Xm *xm, const LtAudioInfo *info, LtError *error) {
    xm->length = lt_cursor_le16(&header);
    xm->restart = lt_cursor_le16(&header);
    xm->channels = lt_cursor_le16(&header);
    xm->pattern_count = lt_cursor_le16(&header);
    xm->instrument_count = lt_cursor_le16(&header);
    lt_cursor_skip(&header, 2);
    xm->ticks_per_row = lt_cursor_le16(&header);
    xm->beats_per_minute = lt_cursor_le16(&header);
    xm->order = lt_cursor_take(&header, xm->length);
    LT_TRY(lt_module_check_limit(info, xm->length, MOST_POSITIONS, "positions", error));
    LT_TRY(lt_module_check_limit(info, xm->channels, MOST_CHANNELS, "channels", error));
    LT_TRY(lt_module_check_limit(info, xm->pattern_count, MOST_PATTERNS, "patterns", error));
    LT_TRY(lt_module_check_limit(info, xm->instrument_count, MOST_INSTRUMENTS, "instruments", error));
    if (header.overrun || xm->length == 0 || xm->channels == 0 || xm->beats_per_minute == 0)
        return fail_count(info, error);

    /* Some trackers close the order with a mark that is no pattern. */
    if (xm->length > 1 && xm->order.data[xm->length - 1] >= xm->pattern_count) xm->length--;
    for (unsigned i = 0; i < xm->length; i++) {
        if (xm->order.data[i] >= xm->pattern_count) return fail_count(info, error);
    }
    return LT_OK;
}

/* A note is five bytes, or a byte with its top bit set that says which of the five follow. */
static Effect read_note(LtCursor *notes) {
    const unsigned first = lt_cursor_u8(notes);
    const unsigned present = first & 0x80 ? first : 0x1E;
    lt_cursor_skip(notes, (present & 1) + (present >> 1 & 1) + (present >> 2 & 1));
    const unsigned kind = present & 8 ? lt_cursor_u8(notes) : 0;
    return (Effect){kind, present & 16 ? lt_cursor_u8(notes) : 0U};
}

static LtStatus read_pattern(LtCursor *cursor, const Xm *xm, Pattern *pattern, LtAudioInfo *info, LtError *error) {
    enum { PLAYER_NOTE_SIZE = 5 };
    LtCursor header = take_sized(cursor);
    lt_cursor_skip(&header, 1);
    pattern->rows = lt_cursor_le16(&header);
    pattern->notes = lt_cursor_take(cursor, lt_cursor_le16(&header));

    size_t count = 0;
    LtCursor notes = lt_cursor(pattern->notes);
    for (; lt_cursor_left(&notes) > 0; count++) read_note(&notes);
    const size_t room = (size_t)pattern->rows * xm->channels;
    if (header.overrun || notes.overrun || room == 0 || count > room) return fail_count(info, error);
    info->player_bytes += room * PLAYER_NOTE_SIZE;
    return lt_module_check_limit(info, pattern->rows, MOST_ROWS, "rows in a pattern", error);
}

static LtStatus read_instrument(LtCursor *cursor, LtAudioInfo *info, LtError *error) {
    enum { POINT_COUNTS_OFFSET = 221, MOST_POINTS = 12, MOST_SAMPLES = 96, SAMPLE_FIELDS = 18, SIXTEEN_BITS = 0x10 };
    LtCursor header = take_sized(cursor);
    lt_cursor_skip(&header, 23);
    const unsigned sample_count = lt_cursor_le16(&header);
    if (sample_count == 0) return header.overrun ? fail_count(info, error) : LT_OK;
    LT_TRY(lt_module_check_limit(info, sample_count, MOST_SAMPLES, "samples in an instrument", error));

    const uint32_t sample_header_size = lt_cursor_le32(&header);
    lt_cursor_seek(&header, POINT_COUNTS_OFFSET);
    const unsigned volume_points = lt_cursor_u8(&header);
    const unsigned pan_points = lt_cursor_u8(&header);
    if (header.overrun || LT_MAX(volume_points, pan_points) > MOST_POINTS || sample_header_size < SAMPLE_FIELDS) {
        return fail_count(info, error);
    }

    uint64_t data_size = 0;
    for (unsigned i = 0; i < sample_count; i++) {
        LtCursor sample = lt_cursor(lt_cursor_take(cursor, sample_header_size));
        const uint32_t size = lt_cursor_le32(&sample);
        lt_cursor_skip(&sample, 10);
        info->player_bytes += (size_t)size * (lt_cursor_u8(&sample) & SIXTEEN_BITS ? sizeof(float) / 2 : sizeof(float));
        data_size += size;
    }
    /* raylib fills up with silence, but takes the memory for all that the file states. */
    const size_t present = (size_t)LT_MIN(data_size, (uint64_t)lt_cursor_left(cursor));
    if (data_size - present > MOST_MISSING_BYTES) lt_cursor_skip(cursor, data_size);
    if (present < data_size) lt_module_warn_cut(info, (size_t)(data_size - present));
    lt_cursor_skip(cursor, present);
    return LT_OK;
}

typedef struct Playing {
    unsigned position, row, ticks_per_row, beats_per_minute;
    double frames;
} Playing;

/* Plays to the pattern's end or its first jump, and moves on. Loops within a pattern count once. */
static void play_pattern(const Xm *xm, Playing *now) {
    const Pattern *pattern = &xm->patterns[xm->order.data[now->position]];
    const unsigned first_row = now->row;
    LtCursor notes = lt_cursor(pattern->notes);
    bool leaving = false;
    now->position++;
    now->row = 0;
    for (unsigned row = 0; row < pattern->rows && !leaving; row++) {
        unsigned repeats = 1;
        for (unsigned channel = 0; channel < xm->channels; channel++) {
            const Effect effect = read_note(&notes);
            if (row < first_row) continue;
            if (effect.kind == JUMP && effect.value < xm->length) now->position = effect.value;
            if (effect.kind == BREAK) now->row = (effect.value >> 4) * 10 + (effect.value & 15);
            if (effect.kind == EXTENDED && effect.value >> 4 == 0xE) repeats += effect.value & 15;
            if (effect.kind == SET_SPEED && effect.value > 0) {
                *(effect.value < 32 ? &now->ticks_per_row : &now->beats_per_minute) = effect.value;
            }
            leaving = leaving || effect.kind == JUMP || effect.kind == BREAK;
        }
        if (row >= first_row)
            now->frames += repeats * now->ticks_per_row * lt_module_tick_frames(now->beats_per_minute);
    }
}

static uint64_t count_frames(const Xm *xm) {
    bool played[MOST_POSITIONS] = {0};
    Playing now = {.ticks_per_row = xm->ticks_per_row, .beats_per_minute = xm->beats_per_minute};
    while (now.position < xm->length && !played[now.position]) {
        played[now.position] = true;
        play_pattern(xm, &now);
    }
    return (uint64_t)now.frames;
}

LtStatus lt_xm_check(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    enum { VERSION_OFFSET = 58, RESTART_OFFSET = 66, VERSION = 0x0104 };
    Xm xm = {0};
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_seek(&cursor, VERSION_OFFSET);
    const unsigned version = lt_cursor_le16(&cursor);
    if (!cursor.overrun && version != VERSION) {
        return lt_fail(error, LT_UNSUPPORTED,
                       "raylib plays only version 1.04 of XM; save it again in a current tracker");
    }

    LtStatus status = read_header(take_sized(&cursor), &xm, info, error);
    for (unsigned i = 0; status == LT_OK && i < xm.pattern_count; i++) {
        status = read_pattern(&cursor, &xm, &xm.patterns[i], info, error);
    }
    for (unsigned i = 0; status == LT_OK && i < xm.instrument_count; i++)
        status = read_instrument(&cursor, info, error);
    if (cursor.overrun) return lt_audio_fail_cut(info, error);
    LT_TRY(status);

    /* Trackers take a restart past the end for the start; raylib would play what is not there. */
    if (xm.restart >= xm.length) {
        lt_buffer_append(made, info->bytes.data, info->bytes.size);
        if (made->failed) return lt_fail_memory(error);
        memset(made->data + RESTART_OFFSET, 0, 2);
        info->bytes = lt_buffer_bytes(made);
    }
    info->coding = LT_CODING_MODULE;
    info->sample_rate = LT_MODULE_SAMPLE_RATE;
    info->channels = 2;
    info->frames = count_frames(&xm);
    return LT_OK;
}
