/* Ogg Vorbis, through libvorbis. A file may be a chain of several recordings, which libvorbis calls links. */
#include "types/audio/codecs.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <errno.h>
#include <math.h>
#include <ogg/ogg.h>
#include <vorbis/vorbisfile.h>

enum { MOST_PACKET_FRAMES = 4096 };

typedef struct LtVorbisDecoder {
    OggVorbis_File file;
    LtCursor cursor;
    uint64_t next_frame;
} Vorbis;

/* ---- A file in memory ---- */

static size_t read_bytes(void *buffer, size_t size, size_t count, void *source) {
    LtCursor *cursor = source;
    const LtBytes bytes = lt_cursor_take(cursor, LT_MIN(count, lt_cursor_left(cursor) / size) * size);
    if (bytes.size > 0) memcpy(buffer, bytes.data, bytes.size);
    return bytes.size / size;
}

static int seek_bytes(void *source, ogg_int64_t offset, int origin) {
    LtCursor *cursor = source;
    if (origin == SEEK_CUR) offset += (ogg_int64_t)cursor->position;
    if (origin == SEEK_END) offset += (ogg_int64_t)cursor->bytes.size;
    if (offset < 0) return -1;
    lt_cursor_seek(cursor, (uint64_t)offset);
    return 0;
}

static long tell_bytes(void *source) {
    return (long)((const LtCursor *)source)->position;
}

/* Returns 0, or one of libvorbis's errors. */
static int open_file(Vorbis *vorbis, LtBytes bytes) {
    vorbis->cursor = lt_cursor(bytes);
    vorbis->next_frame = 0;
    errno = 0; /* libvorbis takes the end of the bytes for an error if this is set */
    const ov_callbacks callbacks = {read_bytes, seek_bytes, NULL, tell_bytes};
    const int result = ov_open_callbacks(&vorbis->cursor, &vorbis->file, NULL, 0, callbacks);
    /* Without this, a file that also has a picture gives no samples. */
    if (result == 0) ov_pcm_seek(&vorbis->file, 0);
    return result;
}

/* ---- Decoding ---- */

static int16_t to_integer(float sample) {
    const float scaled = sample * 32768;
    if (scaled > INT16_MIN && scaled < INT16_MAX) return (int16_t)lrintf(scaled);
    return scaled > 0 ? INT16_MAX : INT16_MIN;
}

/* Vorbis has the centre second and the subwoofer last. WAV and raylib have them third and fourth. */
static size_t source_of(size_t channel, size_t channels) {
    static const unsigned char orders[9][8] = {
        [3] = {0, 2, 1},          [4] = {0, 1, 2, 3},          [5] = {0, 2, 1, 3, 4},
        [6] = {0, 2, 1, 5, 3, 4}, [7] = {0, 2, 1, 6, 5, 3, 4}, [8] = {0, 2, 1, 7, 5, 6, 3, 4}};
    return channels >= 3 && channels <= 8 ? orders[channels][channel] : LT_MIN(channel, channels - 1);
}

/* Decodes up to `count` frames, and returns how many. `samples` may be NULL. */
static uint64_t decode(Vorbis *vorbis, size_t channels, uint64_t count, int16_t *samples) {
    uint64_t done = 0;
    while (done < count) {
        float **planes;
        int link;
        const long frames =
            ov_read_float(&vorbis->file, &planes, (int)LT_MIN(count - done, (uint64_t)MOST_PACKET_FRAMES), &link);
        if (frames == OV_HOLE) continue;
        if (frames <= 0) break;
        const size_t link_channels = (size_t)ov_info(&vorbis->file, link)->channels;
        for (size_t channel = 0; samples && channel < channels; channel++) {
            const float *plane = planes[source_of(LT_MIN(channel, link_channels - 1), link_channels)];
            for (size_t i = 0; i < (size_t)frames; i++) samples[(done + i) * channels + channel] = to_integer(plane[i]);
        }
        done += (uint64_t)frames;
    }
    return done;
}

bool lt_vorbis_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples) {
    if (!decoder->vorbis) {
        Vorbis *opened = lt_allocate(NULL, sizeof *opened);
        if (!opened || open_file(opened, decoder->info->bytes) != 0) {
            lt_free(NULL, opened);
            return false;
        }
        decoder->vorbis = opened;
    }
    Vorbis *vorbis = decoder->vorbis;
    const bool is_there = first == vorbis->next_frame || ov_pcm_seek(&vorbis->file, (ogg_int64_t)first) == 0;
    if (is_there) decode(vorbis, decoder->info->channels, count, samples);
    vorbis->next_frame = first + count;
    return true;
}

void lt_vorbis_close(Vorbis *decoder) {
    if (decoder) ov_clear(&decoder->file);
    lt_free(NULL, decoder);
}

/* ---- Opening ---- */

/* What the pages of the audio show. libvorbis steps over such flaws without a word. */
typedef struct Survey {
    int link;
    long next_page;
    uint64_t packets;
    bool has_ended, lacks_pages, ends_within_page;
} Survey;

static void survey_page(Survey *survey, OggVorbis_File *file, const ogg_page *page) {
    const long serial = ogg_page_serialno(page);
    const bool has_next_link = survey->link + 1 < ov_streams(file);
    if (has_next_link && ogg_page_bos(page) && serial == ov_serialnumber(file, survey->link + 1)) survey->link++;
    if (serial != ov_serialnumber(file, survey->link)) return;
    if (!ogg_page_bos(page) && ogg_page_pageno(page) != survey->next_page) survey->lacks_pages = true;
    survey->next_page = ogg_page_pageno(page) + 1;
    survey->packets += (uint64_t)ogg_page_packets(page);
    survey->has_ended = ogg_page_eos(page);
}

static bool survey_pages(Survey *survey, OggVorbis_File *file, LtBytes bytes) {
    enum { STEP_BYTES = 1 << 16 };
    ogg_sync_state pages;
    ogg_sync_init(&pages);
    LtCursor cursor = lt_cursor(bytes);
    size_t loose_bytes = 0; /* after the last whole page */
    for (char *room; lt_cursor_left(&cursor) > 0 && (room = ogg_sync_buffer(&pages, STEP_BYTES)) != NULL;) {
        ogg_sync_wrote(&pages, (long)read_bytes(room, 1, STEP_BYTES, &cursor));
        ogg_page page;
        for (long size; (size = ogg_sync_pageseek(&pages, &page)) != 0;) {
            if (size > 0) survey_page(survey, file, &page);
            loose_bytes = size > 0 ? 0 : loose_bytes + (size_t)-size;
        }
    }
    survey->ends_within_page = loose_bytes > 0 || pages.fill > pages.returned;
    ogg_sync_clear(&pages);
    return lt_cursor_left(&cursor) == 0;
}

static void measure_links(OggVorbis_File *file, LtAudioInfo *info) {
    info->sample_rate = (uint32_t)ov_info(file, 0)->rate;
    for (int link = 0; link < ov_streams(file); link++) {
        const vorbis_info *layout = ov_info(file, link);
        if ((uint32_t)layout->rate != info->sample_rate) {
            lt_audio_warn(info, "changes its sample rate at %.3f seconds, and the rest is left out; encode it again",
                          lt_audio_seconds(info));
            return;
        }
        info->channels = LT_MAX(info->channels, (uint32_t)layout->channels);
        info->frames += (uint64_t)ov_pcm_total(file, link);
    }
}

static void read_loop(OggVorbis_File *file, LtAudioInfo *info) {
    const vorbis_comment *comments = ov_comment(file, 0);
    LtLoopTags tags = {0};
    for (int i = 0; i < comments->comments; i++) {
        const LtBytes comment = {(unsigned char *)comments->user_comments[i], (size_t)comments->comment_lengths[i]};
        lt_loop_tags_read(&tags, comment, info);
    }
    info->loop = lt_loop_of_tags(tags);
}

static LtStatus measure(Vorbis *vorbis, LtAudioInfo *info, LtError *error) {
    enum { MOST_SAMPLES_COUNTED = 1 << 27 };
    Survey survey = {0};
    if (!survey_pages(&survey, &vorbis->file, info->bytes)) return lt_fail_memory(error);
    measure_links(&vorbis->file, info);

    /* The stated length cannot be trusted then, and only decoding gives the true one. */
    const uint64_t stated_frames = info->frames;
    if (survey.lacks_pages || stated_frames > survey.packets * MOST_PACKET_FRAMES) {
        const uint64_t most_frames = MOST_SAMPLES_COUNTED / info->channels;
        const uint64_t counted = decode(vorbis, 0, LT_MIN(stated_frames, most_frames), NULL);
        if (counted < most_frames) info->frames = counted;
    }
    if (info->frames == 0 && !survey.has_ended) return lt_audio_fail_cut(info, error);
    if (info->frames < stated_frames) {
        lt_audio_warn(info, "is damaged: %.3f of its %.3f seconds are missing; copy or export it again",
                      (double)(stated_frames - info->frames) / info->sample_rate,
                      (double)stated_frames / info->sample_rate);
    }
    if (!survey.has_ended && survey.ends_within_page) lt_audio_warn_cut(info, 0);
    if (!survey.has_ended) {
        lt_audio_warn(info, "has no end mark after its %.3f seconds, so it may be cut short; if not, encode it again",
                      lt_audio_seconds(info));
    }
    if (survey.lacks_pages) lt_audio_warn(info, "lacks some of its pages; copy or export it again");
    read_loop(&vorbis->file, info);
    return LT_OK;
}

LtStatus lt_vorbis_check(LtAudioInfo *info, LtError *error) {
    Vorbis vorbis;
    const int result = open_file(&vorbis, info->bytes);
    if (result != 0 && info->format != LT_FORMAT_VORBIS) return lt_sniff_refuse(info->format, LT_MEDIUM_AUDIO, error);
    if (result != 0) return lt_audio_fail_damaged(info, "its headers are cut short or wrong", error);
    info->format = LT_FORMAT_VORBIS;
    info->coding = LT_CODING_VORBIS;
    const LtStatus status = measure(&vorbis, info, error);
    ov_clear(&vorbis.file);
    return status;
}
