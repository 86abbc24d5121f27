#include "types/sheet/parse/tags.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* How many runs are tried for one tag, which keeps the time linear. */
enum { LOOK_AHEAD = 64, MOST_DIGITS = 9 };

/* Frames that follow one another, with the same stem before rising numbers. */
typedef struct Run {
    const char *stem;
    size_t stem_length;
    int start, count; /* in the sheet's frames */
} Run;

typedef struct Placer {
    LtJsonSheet *sheet;
    int *numbers; /* for each frame, the one in its name */
    Run *runs;
    size_t run_count;
    bool has_default_names; /* all are "TITLE NUMBER.EXTENSION", or "TITLE.EXTENSION" for a sprite of one frame */
    bool has_numbers;       /* all have a number, or the default form */
} Placer;

static int last_of(const LtJsonClip *tag) {
    return tag->first + (tag->count - 1);
}

static int last_number(const Placer *placer, const Run *run) {
    return placer->numbers[run->start + run->count - 1];
}

/* ---- Reading the names ------------------------------------------------------------------------------------------- */

static void add_frame(Placer *placer, int position) {
    const char *name = placer->sheet->frames[position].name;
    const char *dot = strrchr(name, '.');
    const bool has_extension = dot && dot[1] && !lt_ascii_is_digit(dot[1]);
    const char *end = has_extension ? dot : name + strlen(name);
    const char *digits = end;
    while (digits > name && end - digits < MOST_DIGITS && lt_ascii_is_digit(digits[-1])) digits--;

    const bool is_default = has_extension && digits < end && digits > name && digits[-1] == ' ';
    const bool is_single = !is_default && has_extension && lt_word_index_caseless("ase aseprite", dot + 1) >= 0 &&
                           (digits == end || (digits > name && !strchr("_-", digits[-1])));
    if (is_single) digits = end;
    placer->has_default_names &= is_default || is_single;
    placer->has_numbers &= digits < end || is_single;
    placer->numbers[position] = digits < end ? (int)strtol(digits, NULL, 10) : 0;

    const size_t length = (size_t)(digits - name);
    Run *run = placer->run_count > 0 ? &placer->runs[placer->run_count - 1] : NULL;
    if (run && run->stem_length == length && memcmp(run->stem, name, length) == 0 &&
        placer->numbers[position] > last_number(placer, run)) {
        run->count++;
    } else {
        placer->runs[placer->run_count++] = (Run){name, length, position, 1};
    }
}

/* "hero #walk 0.aseprite" comes from --split-tags, and "hero_walk_0" from a format with {tag} and {tagframe}. */
static bool is_named_after(const Run *run, const LtJsonClip *tag) {
    size_t end = run->stem_length;
    while (end > 0 && strchr(" _-/.#:", run->stem[end - 1])) end--;
    const size_t length = strlen(tag->name);
    if (length == 0 || length > end || memcmp(run->stem + end - length, tag->name, length) != 0) return false;
    if (length < end && run->stem[end - length - 1] == '#') return true;
    return run->count == tag->count && (length == end || strchr(" _-/.:", run->stem[end - length - 1]));
}

/* --split-layers gives "hero (body) 0.aseprite" and "hero (hat) 0.aseprite". */
static size_t title_length(const Run *run) {
    for (size_t i = 0; i + 1 < run->stem_length; i++) {
        if (run->stem[i] == ' ' && run->stem[i + 1] == '(') return i;
    }
    return run->stem_length;
}

static void keep_one_run_for_each_sprite(Placer *placer) {
    size_t kept = 1;
    for (size_t i = 1; i < placer->run_count; i++) {
        const Run *sprite = &placer->runs[kept - 1];
        const Run *run = &placer->runs[i];
        const size_t length = title_length(run);
        const bool is_layer =
            length < run->stem_length && length == title_length(sprite) && memcmp(run->stem, sprite->stem, length) == 0;
        if (!is_layer) placer->runs[kept++] = *run;
    }
    placer->run_count = kept;
}

/* ---- Placing the tags -------------------------------------------------------------------------------------------- */

/* The first frame of the run that has this number or a later one, or the run's end. */
static int position_of(const Placer *placer, const Run *run, int64_t number) {
    int low = run->start;
    int high = run->start + run->count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (placer->numbers[middle] < number) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void note_lacking_frames(LtJsonSheet *sheet, const LtJsonClip *tag, int found_count) {
    if (sheet->flaw.status != LT_OK) return;
    lt_fail(&sheet->flaw, LT_BAD_DATA,
            "tag '%s' runs from frame %d to %d, and the sheet has %d of those; export all the frames, also the empty "
            "ones",
            tag->name, tag->first, last_of(tag), found_count);
}

static void place_in_run(const Placer *placer, const Run *run, LtJsonClip *tag) {
    const int first = position_of(placer, run, tag->first);
    const int count = position_of(placer, run, (int64_t)last_of(tag) + 1) - first;
    if (count == 0 || last_of(tag) > last_number(placer, run)) note_lacking_frames(placer->sheet, tag, count);
    tag->first = first;
    tag->count = count;
}

static LtStatus place_by_position(const LtJsonSheet *sheet, const LtJsonClip *tag, LtError *error) {
    if ((size_t)last_of(tag) < sheet->frame_count) return LT_OK;
    return lt_fail(error, LT_BAD_DATA,
                   "tag '%s' runs from frame %d to %d, and the frames are 0 to %zu; export the sheet again, with all "
                   "its frames",
                   tag->name, tag->first, last_of(tag), sheet->frame_count - 1);
}

static const Run *find_named_run(const Placer *placer, size_t from, const LtJsonClip *tag) {
    for (size_t i = from; i < placer->run_count && i < from + LOOK_AHEAD; i++) {
        if (is_named_after(&placer->runs[i], tag)) return &placer->runs[i];
    }
    return NULL;
}

static bool has_named_runs(const Placer *placer) {
    for (size_t i = 0; i < placer->sheet->clip_count; i++) {
        const Run *run = find_named_run(placer, 0, &placer->sheet->clips[i]);
        if (run && (!placer->has_default_names || memchr(run->stem, '#', run->stem_length))) return true;
    }
    return false;
}

static LtStatus place_by_name(const Placer *placer, LtError *error) {
    size_t next = 0;
    for (size_t i = 0; i < placer->sheet->clip_count; i++) {
        LtJsonClip *tag = &placer->sheet->clips[i];
        const Run *run = find_named_run(placer, next, tag);
        if (!run) run = find_named_run(placer, 0, tag);
        if (run) {
            tag->first = run->start;
            tag->count = run->count;
            next = (size_t)(run - placer->runs) + 1;
        } else if (placer->has_default_names) {
            note_lacking_frames(placer->sheet, tag, 0);
            tag->count = 0;
        } else {
            LT_TRY(place_by_position(placer->sheet, tag, error));
        }
    }
    return LT_OK;
}

/* Aseprite lists one sprite's tags by their first frames, the longer first, and then the next sprite's. */
static bool starts_again(const LtJsonClip *before, const LtJsonClip *tag, bool if_same_frames) {
    if (tag->first != before->first) return tag->first < before->first;
    return tag->count > before->count || (tag->count == before->count && if_same_frames);
}

static size_t count_lists(const LtJsonSheet *sheet, bool if_same_frames) {
    size_t count = 1;
    for (size_t i = 1; i < sheet->clip_count; i++) {
        count += starts_again(&sheet->clips[i - 1], &sheet->clips[i], if_same_frames);
    }
    return count;
}

/* Of the sprites from `first` to `last`, the one that ends at this frame, or else the first that has it. */
static size_t choose_sprite(const Placer *placer, size_t first, size_t last, int frame, const LtJsonClip *tag) {
    size_t chosen = first;
    size_t fitting = 0;
    size_t ending = 0;
    for (size_t i = first; i <= last && i < first + LOOK_AHEAD; i++) {
        const int end = last_number(placer, &placer->runs[i]);
        if (end == frame && ending++ == 0) chosen = i;
        if (end >= frame && fitting++ == 0 && ending == 0) chosen = i;
    }
    if (fitting > 1 && ending != 1 && placer->sheet->flaw.status == LT_OK) {
        lt_fail(&placer->sheet->flaw, LT_BAD_DATA,
                "the file does not say which of its sprites has the tag '%s', so the first that fits is taken; export "
                "with --split-tags, or each sprite by itself",
                tag->name);
    }
    return chosen;
}

/* The tags from `first` to `end` are in order, so they belong to one sprite as far as its frames reach. */
static size_t place_list(const Placer *placer, size_t first, size_t end, size_t sprite, size_t last_sprite) {
    LtJsonClip *tags = placer->sheet->clips;
    int reach = 0;
    for (size_t i = first; i < end; i++) reach = LT_MAX(reach, last_of(&tags[i]));
    if (last_of(&tags[first]) > last_number(placer, &placer->runs[sprite]) ||
        reach <= last_number(placer, &placer->runs[sprite])) {
        sprite = choose_sprite(placer, sprite, last_sprite, reach, &tags[first]);
    }
    for (size_t i = first; i < end; i++) {
        if (last_of(&tags[i]) > last_number(placer, &placer->runs[sprite])) {
            sprite = choose_sprite(placer, sprite, last_sprite, last_of(&tags[i]), &tags[i]);
        }
        place_in_run(placer, &placer->runs[sprite], &tags[i]);
    }
    return sprite;
}

static void place_by_sprite(const Placer *placer) {
    const LtJsonSheet *sheet = placer->sheet;
    const bool if_same_frames = count_lists(sheet, true) <= placer->run_count;
    size_t lists_left = count_lists(sheet, if_same_frames);
    size_t sprite = 0;
    for (size_t first = 0, end = 1; first < sheet->clip_count; first = end++, lists_left--) {
        while (end < sheet->clip_count && !starts_again(&sheet->clips[end - 1], &sheet->clips[end], if_same_frames)) {
            end++;
        }
        const size_t last_sprite = LT_MAX(sprite, placer->run_count - LT_MIN(lists_left, placer->run_count));
        sprite = place_list(placer, first, end, sprite, last_sprite);
        if (sprite + 1 < placer->run_count) sprite++;
    }
}

/* An export of one tag counts its frames from 0, and still lists all the sprite's tags. */
static bool place_only_tag(LtJsonSheet *sheet) {
    const int count = (int)sheet->frame_count;
    LtJsonClip *only = NULL;
    bool is_any_outside = false;
    for (LtJsonClip *tag = sheet->clips; tag < sheet->clips + sheet->clip_count; tag++) {
        if (tag->count == count && only) return false;
        if (tag->count == count) only = tag;
        is_any_outside |= tag->first >= count;
    }
    if (!only || !is_any_outside) return false;
    only->first = 0;
    sheet->clips[0] = *only;
    if (sheet->clip_count > 1) {
        lt_fail(&sheet->flaw, LT_BAD_DATA,
                "the sheet has only the frames of the tag '%s', so the other tags are left out; export all the frames",
                only->name);
    }
    sheet->clip_count = 1;
    return true;
}

/* The number that frame 0 has in the names. A format with {frame1} counts from 1, and so does an export whose first
 * frame was empty. `reach` is the last frame that a tag has. */
static int first_number(const Placer *placer, int reach) {
    const int last = last_number(placer, &placer->runs[0]);
    if (reach >= last && placer->sheet->clip_count > 0) return 0;
    if (!placer->has_default_names) return placer->numbers[0];
    if (placer->sheet->clip_count == 0 || placer->numbers[0] != 1 || reach != last - 1) return 0;
    lt_fail(&placer->sheet->flaw, LT_BAD_DATA,
            "the frames' names start at 1, and are taken to count from 1; if frame 0 was left out as empty, export it "
            "too, and otherwise use {frame} in their format");
    return 1;
}

static void place_in_one_sprite(const Placer *placer, int reach) {
    LtJsonSheet *sheet = placer->sheet;
    const Run *run = &placer->runs[0];
    const int last = last_number(placer, run);
    if (last == run->count - 1 && (size_t)run->count == sheet->frame_count && place_only_tag(sheet)) return;

    const int offset = first_number(placer, reach);
    for (int i = 0; i < run->count; i++) placer->numbers[i] -= offset;
    for (size_t i = 0; i < sheet->clip_count; i++) place_in_run(placer, run, &sheet->clips[i]);
    for (LtJsonSlice *key = sheet->slices; key < sheet->slices + sheet->slice_count; key++) {
        key->frame = position_of(placer, run, key->frame);
    }
}

static LtStatus place(Placer *placer, LtError *error) {
    LtJsonSheet *sheet = placer->sheet;
    if (placer->has_numbers && has_named_runs(placer)) return place_by_name(placer, error);

    keep_one_run_for_each_sprite(placer);
    int reach = 0;
    int longest = 0;
    for (size_t i = 0; i < sheet->clip_count; i++) reach = LT_MAX(reach, last_of(&sheet->clips[i]));
    for (size_t i = 0; i < placer->run_count; i++) longest = LT_MAX(longest, last_number(placer, &placer->runs[i]));
    /* Other tools write this format too, with tags that count through the whole sheet. */
    const bool ends_with_sheet = (size_t)reach == sheet->frame_count - 1;
    const bool counts_through =
        (reach > longest && (size_t)reach < sheet->frame_count) || (ends_with_sheet && !placer->has_default_names);
    const bool has_sprites = placer->has_default_names || count_lists(sheet, true) == placer->run_count;

    if (placer->has_numbers && !counts_through && placer->run_count == 1) {
        place_in_one_sprite(placer, reach);
    } else if (placer->has_numbers && !counts_through && has_sprites) {
        place_by_sprite(placer);
    } else {
        for (size_t i = 0; i < sheet->clip_count; i++) LT_TRY(place_by_position(sheet, &sheet->clips[i], error));
    }
    return LT_OK;
}

LtStatus lt_sheet_place_tags(LtJsonSheet *sheet, LtArena *arena, LtError *error) {
    if (sheet->clip_count == 0 && sheet->slice_count == 0) return LT_OK;
    Placer placer = {.sheet = sheet,
                     .numbers = lt_arena_allocate(arena, sheet->frame_count, sizeof(int)),
                     .runs = lt_arena_allocate(arena, sheet->frame_count, sizeof(Run)),
                     .has_default_names = true,
                     .has_numbers = true};
    if (!placer.numbers || !placer.runs) return lt_fail_memory(error);
    for (size_t i = 0; i < sheet->frame_count; i++) add_frame(&placer, (int)i);
    LT_TRY(place(&placer, error));

    size_t kept = 0;
    for (size_t i = 0; i < sheet->clip_count; i++) {
        if (sheet->clips[i].count > 0) sheet->clips[kept++] = sheet->clips[i];
    }
    sheet->clip_count = kept;
    return LT_OK;
}
