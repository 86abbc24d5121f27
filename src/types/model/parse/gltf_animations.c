/* glTF's animations. */
#include "types/model/parse/gltf.h"

#include "base/text.h"
#include "formats/words.h"

#include <math.h>

enum { FRAMES_PER_SECOND = 60 };

/* The part of a frame by which a key's time may be off, as a float or in the exporter's decimals. */
#define ROUNDING 0.001

static LtStatus read_values(const LtGltf *gltf, LtNode sampler, LtModelChannel *channel) {
    const char *written = lt_node_get(sampler, "interpolation").text;
    const int interpolation = lt_word_index("LINEAR STEP CUBICSPLINE", written);
    if (interpolation < 0 && written[0]) {
        LT_TRY(lt_model_warn(
            gltf->model,
            "the interpolation '%s' is not LINEAR, STEP or CUBICSPLINE, so it is played as LINEAR; correct it",
            written));
    }
    channel->interpolation = interpolation < 0 ? LT_LINEAR : (LtInterpolation)interpolation;
    channel->stride = channel->part == LT_ROTATION ? 4 : 3;
    LtGltfFloats values;
    LT_TRY(lt_gltf_read_floats(gltf, lt_node_get(sampler, "output"), channel->stride, &values));
    if (channel->key_count == 0 || values.count / (channel->interpolation == LT_CUBIC ? 3 : 1) < channel->key_count) {
        return lt_model_damaged(gltf->model, "an animation has fewer values than keys");
    }
    channel->values = values.items;
    return LT_OK;
}

typedef struct Target {
    LtNode node;
    const char *path;
} Target;

/* KHR_animation_pointer names a node's property as "/nodes/3/scale". Any other pointer stays whole, as the path. */
static Target target_of(LtNode channel) {
    const LtNode target = lt_node_get(channel, "target");
    const char *pointer = lt_node_get(lt_gltf_extension(target, "KHR_animation_pointer"), "pointer").text;
    if (!pointer[0]) return (Target){lt_node_get(target, "node"), lt_node_get(target, "path").text};
    LtCursor rest = lt_cursor((LtBytes){(const unsigned char *)pointer, strlen(pointer)});
    LtNode node = {.kind = LT_NODE_NUMBER, .key = "", .text = ""};
    const bool names_node = lt_cursor_accept(&rest, "/nodes/", strlen("/nodes/")) &&
                            lt_word_to_number(lt_take_until(&rest, "/"), &node.number) &&
                            lt_cursor_accept(&rest, "/", 1);
    return (Target){node, names_node ? pointer + rest.position : pointer};
}

static LtStatus warn_of_path(LtModelFile *model, const char *animation, const char *path) {
    if (lt_text_equal(path, "weights")) {
        return lt_model_warn(model,
                             "raylib cannot animate the weights of morph targets, so they stay still in the "
                             "animation %s; animate bones instead",
                             animation);
    }
    if (strchr(path, '/')) {
        return lt_model_warn(model, "raylib animates only bones, so '%s' stays still in the animation %s", path,
                             animation);
    }
    return lt_model_warn(model,
                         "the path '%s' is not translation, rotation or scale, so that part of the animation %s "
                         "was left out; correct it",
                         path, animation);
}

/* A channel that is left out has no values, but may have times: the animation is as long as in the editor. */
static LtStatus read_channel(const LtGltf *gltf, LtNode from, LtNodeIndex samplers, const char *animation,
                             LtModelChannel *channel) {
    static const LtPosePart parts[] = {LT_TRANSLATION, LT_ROTATION, LT_SCALE};
    const Target target = target_of(from);
    int number = LT_NONE;
    lt_node_to_int(lt_node_get(from, "sampler"), 0, INT32_MAX, &number);
    const LtNode sampler = lt_node_at(samplers, (size_t)number);
    LtGltfFloats times;
    LT_TRY(lt_gltf_read_floats(gltf, lt_node_get(sampler, "input"), 1, &times));
    channel->key_count = times.count;
    channel->times = times.items;

    const int part = lt_word_index("translation rotation scale", target.path);
    if (part < 0) return warn_of_path(gltf->model, animation, target.path);
    if (!lt_gltf_has(target.node)) return LT_OK;
    LtNode node;
    channel->part = parts[part];
    LT_TRY(lt_gltf_follow(gltf, target.node, LT_GLTF_NODES, &node, &channel->node));
    return read_values(gltf, sampler, channel);
}

LtStatus lt_gltf_read_animation(const LtGltf *gltf, LtNode animation) {
    LtModelFile *model = gltf->model;
    const LtNode list = lt_node_get(animation, "channels");
    LtModelChannel *channels = lt_model_allocate(model, list.count, sizeof *channels);
    if (!channels) return model->error.status;
    LtNodeIndex samplers;
    if (!lt_node_index(lt_node_get(animation, "samplers"), &model->arena, &samplers))
        return lt_fail_memory(&model->error);
    LtModelAction action = {lt_node_get(animation, "name").text, channels, .frame_time = 1.0 / FRAMES_PER_SECOND};
    const LtModelLabel label = lt_model_label(action.name, model->actions.count);
    double seconds = 0;
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        LtModelChannel channel = {0};
        const LtStatus status = read_channel(gltf, each.node, samplers, label.text, &channel);
        LT_TRY(lt_model_excuse(model, status, "a channel of the animation", label.text));
        if (channel.key_count > 0) seconds = fmax(seconds, channel.times[channel.key_count - 1]);
        if (channel.values) channels[action.channel_count++] = channel;
    }
    /* The last frame is the first that is not before the last key. */
    action.frame_count = (size_t)fmin(ceil(seconds * FRAMES_PER_SECOND - ROUNDING), 1e9) + 1;
    return LT_MODEL_ADD(model, &model->actions, action);
}
