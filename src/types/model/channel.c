#include "types/model/channel.h"

/* The last key that is not after this time, or the first. */
static size_t key_at(const LtModelChannel *channel, double time) {
    size_t low = 0;
    for (size_t high = channel->key_count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* raymath's QuaternionSlerp takes a short cut for turns of up to 36 degrees, which shows at the end of a long chain. */
static Quaternion slerp(Quaternion from, Quaternion to, float t) {
    const float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const float angle = acosf(fminf(fabsf(cosine), 1));
    const bool is_tiny = angle < 0.01F;
    const float of_from = is_tiny ? 1 - t : sinf((1 - t) * angle);
    const float of_to = (is_tiny ? t : sinf(t * angle)) * (cosine < 0 ? -1.0F : 1.0F);
    return QuaternionNormalize((Quaternion){from.x * of_from + to.x * of_to, from.y * of_from + to.y * of_to,
                                            from.z * of_from + to.z * of_to, from.w * of_from + to.w * of_to});
}

void lt_channel_sample(const LtModelChannel *channel, double time, double rounding, Transform *pose) {
    const size_t key = key_at(channel, time + rounding);
    const size_t next = LT_MIN(key + 1, channel->key_count - 1);
    const float span = channel->times[next] - channel->times[key];
    const bool moves = span > 0 && channel->interpolation != LT_STEP;
    const float t = moves ? (float)fmin(fmax((time - channel->times[key]) / span, 0), 1) : 0;
    const bool is_cubic = channel->interpolation == LT_CUBIC;
    const float *from = lt_channel_value(channel, key), *to = lt_channel_value(channel, next);
    if (channel->part == LT_ROTATION && !is_cubic && t > 0) {
        pose->rotation = slerp(lt_rotation_at(from), lt_rotation_at(to), t);
        return;
    }

    float numbers[4] = {0};
    for (size_t i = 0; i < (channel->part == LT_ROTATION ? 4U : 3U); i++) {
        numbers[i] = Lerp(from[i], to[i], is_cubic ? t * t * (3 - 2 * t) : t);
        if (!is_cubic) continue;
        const float out_tangent = (from + channel->stride)[i], in_tangent = (to - channel->stride)[i];
        numbers[i] += span * t * (t - 1) * ((t - 1) * out_tangent + t * in_tangent);
    }
    if (channel->part == LT_TRANSLATION) pose->translation = lt_vector3_at(numbers);
    if (channel->part == LT_ROTATION) pose->rotation = lt_rotation_at(numbers);
    if (channel->part == LT_SCALE) pose->scale = lt_vector3_at(numbers);
}
