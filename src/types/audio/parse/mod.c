/* ProTracker modules. raylib measures one by playing it until it runs off the last row of its last pattern, and so
 * never returns from the many that end with a jump. This follows the song as raylib would, and mends such an ending. */
#include "base/text.h"
#include "types/audio/parse/checks.h"

enum { SAMPLES = 31, LENGTH_OFFSET = 950, ORDER_OFFSET = 952, TAG_OFFSET = 1080, HEADER_SIZE = 1084 };
enum { POSITIONS = 128, MOST_PATTERNS = 128, MOST_CHANNELS = 32, ROWS = 64, NOTE_SIZE = 4 };
enum { JUMP = 0xB, BREAK = 0xD, EXTENDED = 0xE, SET_SPEED = 0xF, LOOP = 0x6, DELAY = 0xE };

typedef struct Mod {
    const unsigned char *order, *patterns;
    unsigned length, channels, pattern_count;
    size_t missing_bytes; /* of the instruments, which come last */
} Mod;

typedef struct Playing {
    unsigned position, row, ticks_per_row, beats_per_minute;
    unsigned loop_row[MOST_CHANNELS], loops_left[MOST_CHANNELS];
    unsigned repeats; /* of this row */
    bool jumped;      /* by this row, to another pattern */
    bool looped;      /* by this row, within its pattern */
    bool wrapped;     /* from the last pattern to the first */
    double frames;
} Playing;

/* Of a row, from the first pattern's start. */
static size_t row_offset(const Mod *mod, unsigned pattern, unsigned row) {
    return ((size_t)pattern * ROWS + row) * mod->channels * NOTE_SIZE;
}

/* 0 for a kind that raylib does not know. */
static unsigned count_channels(const unsigned char *tag) {
    const char text[] = {(char)tag[0], (char)tag[1], (char)tag[2], (char)tag[3], '\0'};
    if (lt_word_index("M.K. M!K! FLT4", text) >= 0) return 4;
    const int index = lt_word_index("4CHN 6CHN 8CHN 10CH 12CH 14CH 16CH 18CH 20CH 22CH 24CH 26CH 28CH 30CH 32CH", text);
    return index < 0 ? 0 : 4 + 2 * (unsigned)index;
}

/* 0 unless the tag starts with two digits. */
static unsigned stated_channels(const unsigned char *tag) {
    return lt_ascii_is_digit(tag[0]) && lt_ascii_is_digit(tag[1]) ? 10U * (tag[0] - '0') + tag[1] - '0' : 0;
}

static LtStatus read_layout(const LtAudioInfo *info, Mod *mod, LtError *error) {
    enum { TITLE_SIZE = 20, NAME_SIZE = 22, MOST_BYTES = (32 << 20) - 1 };
    const unsigned char *file = info->bytes.data;

    *mod = (Mod){file + ORDER_OFFSET, file + HEADER_SIZE, file[LENGTH_OFFSET], count_channels(file + TAG_OFFSET), 0, 0};
    LT_TRY(lt_module_check_limit(info, info->bytes.size, MOST_BYTES, "bytes", error));
    LT_TRY(lt_module_check_limit(info, stated_channels(file + TAG_OFFSET), MOST_CHANNELS, "channels", error));
    if (mod->channels == 0) {
        return lt_fail(error, LT_UNSUPPORTED, "raylib cannot play this kind of MOD; convert it to XM or Ogg Vorbis");
    }
    for (size_t i = 0; i < POSITIONS; i++) mod->pattern_count = LT_MAX(mod->pattern_count, mod->order[i] + 1U);
    if (mod->length == 0 || mod->length > POSITIONS || mod->pattern_count > MOST_PATTERNS) {
        return lt_audio_fail_damaged(info, "its order of patterns is impossible", error);
    }

    size_t sample_bytes = 0;
    LtCursor cursor = lt_cursor(info->bytes);
    lt_cursor_skip(&cursor, TITLE_SIZE);
    for (int i = 0; i < SAMPLES; i++) {
        lt_cursor_skip(&cursor, NAME_SIZE);
        const size_t words = lt_cursor_be16(&cursor);
        lt_cursor_skip(&cursor, 2);
        const size_t loop_start = lt_cursor_be16(&cursor);
        lt_cursor_skip(&cursor, 2);
        if (words > 0 && loop_start > words)
            return lt_audio_fail_damaged(info, "a loop lies outside its sample", error);
        sample_bytes += 2 * words;
    }
    lt_cursor_seek(&cursor, HEADER_SIZE + row_offset(mod, mod->pattern_count, 0));
    if (lt_cursor_left(&cursor) == 0 && sample_bytes > 0) return lt_audio_fail_cut(info, error);
    mod->missing_bytes = sample_bytes - LT_MIN(sample_bytes, lt_cursor_left(&cursor));
    return sample_bytes > 0 ? LT_OK : lt_audio_fail_damaged(info, "it has no samples", error);
}

static void play_loop(Playing *now, unsigned channel, unsigned count) {
    unsigned *left = &now->loops_left[channel];
    if (count > 0) *left = *left > 0 ? *left - 1 : count;
    if (count > 0 && *left > 0) {
        now->row = now->loop_row[channel];
        now->looped = true;
    } else {
        now->loop_row[channel] = now->row;
    }
}

static void play_effect(const Mod *mod, Playing *now, unsigned channel, const unsigned char *note) {
    const unsigned kind = note[2] & 15U;
    const unsigned value = note[3];
    if (kind == JUMP || kind == BREAK) {
        now->position = kind == JUMP ? value : now->position + 1;
        now->row = kind == JUMP ? 0 : (value >> 4) * 10 + (value & 15);
        now->jumped = true;
        now->wrapped = now->position >= mod->length;
        if (now->wrapped) now->position = 0;
    }
    if (kind == EXTENDED && value >> 4 == LOOP) play_loop(now, channel, value & 15);
    if (kind == EXTENDED && value >> 4 == DELAY) now->repeats = 1 + (value & 15);
    if (kind == SET_SPEED && value > 0) *(value <= 32 ? &now->ticks_per_row : &now->beats_per_minute) = value;
}

static void play_row(const Mod *mod, Playing *now) {
    const unsigned char *notes = mod->patterns + row_offset(mod, mod->order[now->position], now->row);
    now->repeats = 1;
    now->jumped = now->looped = false;
    for (unsigned channel = 0; channel < mod->channels; channel++) {
        play_effect(mod, now, channel, notes + channel * NOTE_SIZE);
    }
    now->frames += now->repeats * now->ticks_per_row * lt_module_tick_frames(now->beats_per_minute);
    if (now->jumped || now->looped || ++now->row < ROWS) return;
    now->row = 0;
    now->wrapped = ++now->position == mod->length;
}

/* Replaces a row's jumps with one to the last pattern's row 64, which raylib takes for the end. That needs the effects
 * of two channels, a jump in one and a break in a later one, and it takes those that have none if it can. */
static void write_ending(const Mod *mod, unsigned char *notes) {
    unsigned char *chosen[2] = {0};
    unsigned found = 0;
    for (unsigned channel = 0; channel < mod->channels; channel++) {
        unsigned char *effect = notes + channel * NOTE_SIZE + 2;
        const unsigned kind = effect[0] & 15U;
        const bool idle = kind == JUMP || kind == BREAK || (kind == 0 && effect[1] == 0);
        const bool taken = found < 2 && (idle || mod->channels - channel == 2 - found);
        if (taken) chosen[found++] = effect;
        if (!idle && !taken) continue;
        effect[0] &= 0xF0;
        effect[1] = 0;
    }
    if (found < 2) return;
    chosen[0][0] |= JUMP;
    chosen[0][1] = (unsigned char)(LT_MAX(mod->length, 2U) - 2);
    chosen[1][0] |= BREAK;
    chosen[1][1] = 0x64;
}

/* The pattern may also be played earlier in the song, so the ending goes into a copy if there is room for one. */
static void mend_ending(const Mod *mod, LtBytes file, unsigned position, unsigned row, LtBuffer *mended) {
    const size_t samples_offset = HEADER_SIZE + row_offset(mod, mod->pattern_count, 0);
    const bool has_room = mod->pattern_count < MOST_PATTERNS;
    const unsigned pattern = has_room ? mod->pattern_count : mod->order[position];
    lt_buffer_append(mended, file.data, samples_offset);
    if (has_room)
        lt_buffer_append(mended, mod->patterns + row_offset(mod, mod->order[position], 0), row_offset(mod, 1, 0));
    lt_buffer_append(mended, file.data + samples_offset, file.size - samples_offset);
    if (mended->failed) return;
    mended->data[ORDER_OFFSET + position] = (unsigned char)pattern;
    write_ending(mod, mended->data + HEADER_SIZE + row_offset(mod, pattern, row));
}

/* raylib would read past the end of the file. */
static void add_silence(LtAudioInfo *info, size_t size, LtBuffer *mended) {
    if (mended->size == 0) lt_buffer_append(mended, info->bytes.data, info->bytes.size);
    unsigned char *silence = lt_buffer_extend(mended, size);
    if (silence) memset(silence, 0, size);
}

LtStatus lt_mod_check(LtAudioInfo *info, LtBuffer *made, LtError *error) {
    enum { MOST_ROWS_PLAYED = 1 << 16, LONGEST_FRAMES = 3600 * LT_MODULE_SAMPLE_RATE };
    Mod mod;
    if (info->bytes.size < HEADER_SIZE) return lt_audio_fail_cut(info, error);
    LT_TRY(read_layout(info, &mod, error));
    if (mod.missing_bytes > 0) lt_module_warn_cut(info, mod.missing_bytes);

    uint64_t played[POSITIONS] = {0};
    Playing now = {.ticks_per_row = 6, .beats_per_minute = 125};
    for (int count = 0; !now.wrapped; count++) {
        if (count == MOST_ROWS_PLAYED || now.frames > LONGEST_FRAMES) {
            return lt_fail(error, LT_TOO_LARGE,
                           "this MOD file never ends, or plays past the limit of one hour and %d rows; "
                           "convert it to Ogg Vorbis",
                           MOST_ROWS_PLAYED);
        }
        const unsigned position = now.position;
        const unsigned row = now.row;
        played[position] |= (uint64_t)1 << row;
        play_row(&mod, &now);
        if (now.row >= ROWS) return lt_audio_fail_damaged(info, "it breaks to a row that does not exist", error);
        if (!now.jumped || (!now.wrapped && !(played[now.position] >> now.row & 1))) continue;

        mend_ending(&mod, info->bytes, position, row, made);
        if (now.position > 0 || now.row > 0) {
            lt_audio_warn(info, "will repeat from its start, not from where it jumps to; convert it to XM for that");
        }
        break;
    }
    if (mod.missing_bytes > 0) add_silence(info, mod.missing_bytes, made);
    if (made->size > 0) info->bytes = lt_buffer_bytes(made);
    info->coding = LT_CODING_MODULE;
    info->sample_rate = LT_MODULE_SAMPLE_RATE;
    info->channels = 2;
    info->frames = (uint64_t)now.frames;
    info->player_bytes = info->bytes.size;
    return LT_OK;
}
