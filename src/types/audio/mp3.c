/* MP3, through a private copy of raylib's decoder. raylib's own calls can only decode from the start of a file, which
 * makes a seek take seconds. */
#include "types/audio/codecs.h"

#define DRMP3_API static
#define DRMP3_PRIVATE static
#define DR_MP3_NO_STDIO
#define DR_MP3_IMPLEMENTATION
#include <dr_mp3.h>

typedef struct LtMp3Decoder {
    drmp3dec state;
    size_t next_packet; /* the samples are those of the one before it */
    size_t channels;    /* of the samples; 0 if the packet did not decode */
    int16_t samples[DRMP3_MAX_SAMPLES_PER_FRAME];
} Mp3;

static LtMp3Packet packet_at(const LtAudioInfo *info, size_t number) {
    LtMp3Packet packet;
    memcpy(&packet, info->packets.data + number * sizeof packet, sizeof packet);
    return packet;
}

static void decode_next(Mp3 *mp3, const LtAudioInfo *info) {
    const LtMp3Packet packet = packet_at(info, mp3->next_packet++);
    const unsigned char *bytes = info->bytes.data + packet.offset;
    /* Told what to expect, the decoder does not search for a packet and forget what it has read. */
    memcpy(mp3->state.header, bytes, sizeof mp3->state.header);
    mp3->state.free_format_bytes = packet.size - (bytes[2] >> 1 & 1);
    drmp3dec_frame_info found;
    const int frames = drmp3dec_decode_frame(&mp3->state, bytes, packet.size, mp3->samples, &found);
    mp3->channels = frames == packet.frames ? (size_t)found.channels : 0;
}

/* A packet's sound overlaps that of the two before it, and their bits may start up to 511 bytes earlier still. */
static size_t first_packet_needed(const LtAudioInfo *info, size_t wanted) {
    enum { OVERLAPPED = 2, MOST_BORROWED_BYTES = 511, MOST_HEADER_BYTES = 38 };
    size_t first = wanted - LT_MIN(wanted, (size_t)OVERLAPPED);
    for (int borrowed = 0; first > 0 && borrowed < MOST_BORROWED_BYTES;) {
        const int size = packet_at(info, --first).size;
        borrowed += LT_MAX(size - MOST_HEADER_BYTES, 1);
    }
    return first;
}

static void decode_packet(Mp3 *mp3, const LtAudioInfo *info, size_t wanted) {
    if (mp3->next_packet != wanted && mp3->next_packet != wanted + 1) {
        memset(&mp3->state, 0, sizeof mp3->state);
        mp3->next_packet = first_packet_needed(info, wanted);
    }
    while (mp3->next_packet <= wanted) decode_next(mp3, info);
}

bool lt_mp3_read(LtDecoder *decoder, uint64_t first, size_t count, int16_t *samples) {
    if (!decoder->mp3) decoder->mp3 = lt_allocate_zeroed(NULL, 1, sizeof(Mp3));
    Mp3 *mp3 = decoder->mp3;
    if (!mp3) return false;

    const LtAudioInfo *info = decoder->info;
    const size_t packet_frames = packet_at(info, 0).frames;
    for (size_t at = (size_t)first + info->leading_frames, end = at + count; at < end;) {
        decode_packet(mp3, info, at / packet_frames);
        for (size_t frame = at % packet_frames; frame < packet_frames && at < end; frame++, at++) {
            for (size_t channel = 0; channel < info->channels && mp3->channels > 0; channel++) {
                samples[channel] = mp3->samples[frame * mp3->channels + LT_MIN(channel, mp3->channels - 1)];
            }
            samples += info->channels;
        }
    }
    return true;
}
