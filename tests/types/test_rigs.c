/* Seeded random rigs, against vertices that are worked out here from glTF's specification, with plain matrices. */
#include "support/random.h"
#include "types/gltf_builder.h"

#include <math.h>

enum { RIG_COUNT = 300, MOST_NODES = 10, MOST_KEYS = 4, VERTICES = 6, FRAMES_A_SECOND = 60 };
enum { TRANSLATION, ROTATION, SCALE, PART_COUNT };
typedef enum Interpolation { STILL, LINEAR, STEP, CUBICSPLINE } Interpolation;
typedef enum Scales { EVEN, MIRRORED, UNEVEN_LEAVES, UNEVEN, SCALES_COUNT } Scales;

static const int widths[PART_COUNT] = {3, 4, 3};
static const char *const part_names[PART_COUNT] = {"translation", "rotation", "scale"};

/* By column, as in the file. */
typedef struct Mat {
    double at[4][4];
} Mat;

typedef struct Pose {
    float parts[PART_COUNT][4];
} Pose;

typedef struct Channel {
    Interpolation interpolation;
    int key_count;
    float times[MOST_KEYS];
    float keys[MOST_KEYS][3][4]; /* the tangent in, the value, and the tangent out */
} Channel;

typedef struct Node {
    int parent;
    Pose rest;
    Channel channels[PART_COUNT];
    bool has_mesh, is_skinned;
    float positions[VERTICES][3], weights[VERTICES][4];
    uint16_t joints[VERTICES][4];
} Node;

typedef struct Rig {
    uint64_t random;
    Scales scales;
    Node nodes[MOST_NODES];
    int node_count, joint_count;
    int joints[MOST_NODES];
    float inverse_binds[MOST_NODES][16];
    float seconds;
} Rig;

/* ---- The specification ---- */

static Mat multiply(Mat a, Mat b) {
    Mat product = {0};
    for (int i = 0; i < 64; i++) product.at[i / 16][i / 4 % 4] += a.at[i % 4][i / 4 % 4] * b.at[i / 16][i % 4];
    return product;
}

static Mat matrix_of(Pose pose) {
    const float *t = pose.parts[TRANSLATION], *q = pose.parts[ROTATION], *s = pose.parts[SCALE];
    const double x = q[0], y = q[1], z = q[2], w = q[3], k = 2 / (x * x + y * y + z * z + w * w);
    const Mat turn = {{{1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w), 0},
                       {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w), 0},
                       {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y), 0},
                       {t[0], t[1], t[2], 1}}};
    return multiply(turn, (Mat){{{s[0], 0, 0, 0}, {0, s[1], 0, 0}, {0, 0, s[2], 0}, {0, 0, 0, 1}}});
}

static void sample(const Channel *channel, int part, double time, float *out) {
    int key = 0;
    while (key + 1 < channel->key_count && channel->times[key + 1] <= time + 1e-5) key++;
    const float *from = channel->keys[key][1];
    memcpy(out, from, 4 * sizeof *out);
    if (key + 1 == channel->key_count || time <= channel->times[key] || channel->interpolation == STEP) return;

    const float *to = channel->keys[key + 1][1];
    const double span = channel->times[key + 1] - channel->times[key], t = (time - channel->times[key]) / span;
    double dot = 0;
    for (int i = 0; i < 4; i++) dot += from[i] * to[i];
    const double angle = acos(fmin(fabs(dot), 1));
    for (int i = 0; i < widths[part]; i++) {
        double value = (1 - t) * from[i] + t * to[i];
        if (channel->interpolation == CUBICSPLINE) {
            value = (2 * t * t * t - 3 * t * t + 1) * from[i] + (3 * t * t - 2 * t * t * t) * to[i] +
                    span * (t * t * t - 2 * t * t + t) * channel->keys[key][2][i] +
                    span * (t * t * t - t * t) * channel->keys[key + 1][0][i];
        } else if (part == ROTATION && angle > 1e-4) {
            value = (sin(angle * (1 - t)) * from[i] + copysign(sin(angle * t), dot) * to[i]) / sin(angle);
        }
        out[i] = (float)value;
    }
}

/* A time before zero gives the rest pose. */
static Mat world_matrix(const Rig *rig, int number, double time) {
    const Node *node = &rig->nodes[number];
    Pose pose = node->rest;
    for (int part = 0; part < PART_COUNT && time >= 0; part++) {
        if (node->channels[part].interpolation != STILL) sample(&node->channels[part], part, time, pose.parts[part]);
    }
    return node->parent < 0 ? matrix_of(pose) : multiply(world_matrix(rig, node->parent, time), matrix_of(pose));
}

static double coordinate(const Rig *rig, int number, int vertex, int axis, double time) {
    const Node *node = &rig->nodes[number];
    const float *p = node->positions[vertex];
    double sum = 0;
    for (int i = 0; i < (node->is_skinned ? 4 : 1); i++) {
        const int joint = node->joints[vertex][i];
        Mat m = world_matrix(rig, node->is_skinned ? rig->joints[joint] : number, time), inverse_bind;
        for (int k = 0; k < 16; k++) inverse_bind.at[k / 4][k % 4] = rig->inverse_binds[joint][k];
        if (node->is_skinned) m = multiply(m, inverse_bind);
        sum += (node->is_skinned ? node->weights[vertex][i] : 1) *
               (m.at[0][axis] * p[0] + m.at[1][axis] * p[1] + m.at[2][axis] * p[2] + m.at[3][axis]);
    }
    return sum;
}

/* ---- Making a rig ---- */

static float between(Rig *rig, float lowest, float highest) {
    return lowest + (highest - lowest) * (float)random_below(&rig->random, 1001) / 1000;
}

static bool one_in(Rig *rig, int count) {
    return random_below(&rig->random, count) == 0;
}

static Pose random_pose(Rig *rig, bool is_uneven, const float signs[3]) {
    Pose pose = {0};
    const float size = between(rig, 0.6F, 1.5F);
    float length = 0;
    for (int i = 0; i < 4; i++) {
        pose.parts[ROTATION][i] = between(rig, -1, 1) + 0.0005F;
        length = hypotf(length, pose.parts[ROTATION][i]);
    }
    for (int i = 0; i < 4; i++) pose.parts[ROTATION][i] /= length;
    for (int i = 0; i < 3; i++) {
        pose.parts[TRANSLATION][i] = between(rig, -2, 2);
        pose.parts[SCALE][i] = (is_uneven ? between(rig, 0.6F, 1.5F) : size) * signs[i];
    }
    return pose;
}

static void make_channel(Rig *rig, Channel *channel, int part, bool is_uneven, const float signs[3]) {
    channel->interpolation = (Interpolation)(LINEAR + random_below(&rig->random, 3));
    channel->key_count = 2 + random_below(&rig->random, MOST_KEYS - 1);
    for (int key = 0, frame = random_below(&rig->random, 3); key < channel->key_count; key++) {
        channel->times[key] = (float)frame / 24;
        rig->seconds = fmaxf(rig->seconds, channel->times[key]);
        frame += 1 + random_below(&rig->random, 4);
        for (int i = 0; i < 3; i++) {
            memcpy(channel->keys[key][i], random_pose(rig, is_uneven, signs).parts[part], sizeof(float[4]));
        }
    }
}

static void make_mesh(Rig *rig, Node *node) {
    node->has_mesh = true;
    node->is_skinned = rig->joint_count > 0 && one_in(rig, 2);
    for (int v = 0; v < VERTICES; v++) {
        float left = 1;
        for (int i = 0; i < 3; i++) node->positions[v][i] = between(rig, -1, 1);
        for (int i = 0; i < 4 && node->is_skinned; i++) {
            node->joints[v][i] = (uint16_t)random_below(&rig->random, rig->joint_count);
            node->weights[v][i] = i == 3 || one_in(rig, 3) ? left : between(rig, 0, left);
            left -= node->weights[v][i];
        }
    }
}

/* It is bound in a pose that has nothing to do with its rest pose, except that both or neither are mirrored. */
static void make_joint(Rig *rig, int number) {
    float signs[3] = {1, 1, 1};
    for (int at = number; at >= 0; at = rig->nodes[at].parent) {
        for (int k = 0; k < 3; k++) signs[k] *= copysignf(1, rig->nodes[at].rest.parts[SCALE][k]);
    }
    const Mat inverse_bind = matrix_of(random_pose(rig, false, signs));
    for (int k = 0; k < 16; k++) rig->inverse_binds[rig->joint_count][k] = (float)inverse_bind.at[k / 4][k % 4];
    rig->joints[rig->joint_count++] = number;
}

static void make_rig(Rig *rig, int seed) {
    *rig = (Rig){.random = (uint64_t)seed, .scales = (Scales)(seed % SCALES_COUNT)};
    rig->node_count = 1 + random_below(&rig->random, MOST_NODES);
    int order[MOST_NODES] = {0}; /* a child may come before its parent in the file */
    bool has_child[MOST_NODES] = {0};
    for (int i = 0; i < rig->node_count; i++) {
        const int other = random_below(&rig->random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < rig->node_count; i++) {
        const int parent = i == 0 || one_in(rig, 6) ? -1 : order[random_below(&rig->random, i)];
        rig->nodes[order[i]].parent = parent;
        if (parent >= 0) has_child[parent] = true;
    }
    const bool has_skin = !one_in(rig, 4);
    for (int i = 0; i < rig->node_count; i++) {
        Node *node = &rig->nodes[i];
        float signs[3] = {1, 1, 1};
        for (int k = 0; k < 3 && rig->scales != EVEN; k++) signs[k] = one_in(rig, 4) ? -1 : 1;
        const bool is_uneven = rig->scales == UNEVEN ? one_in(rig, 3) : rig->scales == UNEVEN_LEAVES && !has_child[i];
        node->rest = random_pose(rig, is_uneven, signs);
        for (int part = 0; part < PART_COUNT; part++) {
            if (one_in(rig, 3) || i + part == 0) make_channel(rig, &node->channels[part], part, is_uneven, signs);
        }
    }
    for (int i = 0; i < rig->node_count && has_skin; i++) {
        if (!one_in(rig, 3)) make_joint(rig, i);
    }
    for (int i = 0; i < rig->node_count; i++) {
        if (i == 0 || one_in(rig, 2)) make_mesh(rig, &rig->nodes[i]);
    }
}

/* ---- Writing it ---- */

typedef struct Writer {
    Gltf gltf;
    const char *nodes, *meshes, *samplers, *channels;
    int mesh_count, sampler_count;
} Writer;

static const char *joined(const char *list, const char *item) {
    return list ? format("%s,%s", list, item) : item;
}

static void write_channel(Writer *writer, const Channel *channel, int node, int part) {
    static const char *const names[] = {[LINEAR] = "LINEAR", [STEP] = "STEP", [CUBICSPLINE] = "CUBICSPLINE"};
    float values[MOST_KEYS * 3 * 4];
    size_t count = 0;
    for (int i = 0; i < channel->key_count * 3; i++) {
        if (i % 3 != 1 && channel->interpolation != CUBICSPLINE) continue;
        for (int k = 0; k < widths[part]; k++) values[count++] = channel->keys[i / 3][i % 3][k];
    }
    const int input = gltf_floats(&writer->gltf, 1, channel->times, (size_t)channel->key_count);
    const int output = gltf_floats(&writer->gltf, widths[part], values, count);
    writer->samplers = joined(writer->samplers, format("{'input':%d,'output':%d,'interpolation':'%s'}", input, output,
                                                       names[channel->interpolation]));
    writer->channels = joined(writer->channels, format("{'sampler':%d,'target':{'node':%d,'path':'%s'}}",
                                                       writer->sampler_count++, node, part_names[part]));
}

/* Returns the node's members that name the mesh. */
static const char *write_mesh(Writer *writer, const Node *node) {
    const int indices = GLTF_SHORTS(&writer->gltf, 1, 0, 1, 2, 3, 4, 5);
    const char *attributes =
        format("'POSITION':%d", gltf_floats(&writer->gltf, 3, (const float *)node->positions, (size_t)VERTICES * 3));
    if (node->is_skinned) {
        const int joints = gltf_shorts(&writer->gltf, 4, (const uint16_t *)node->joints, (size_t)VERTICES * 4);
        const int weights = gltf_floats(&writer->gltf, 4, (const float *)node->weights, (size_t)VERTICES * 4);
        attributes = format("%s,'JOINTS_0':%d,'WEIGHTS_0':%d", attributes, joints, weights);
    }
    writer->meshes =
        joined(writer->meshes, format("{'primitives':[{'indices':%d,'attributes':{%s}}]}", indices, attributes));
    return format("'mesh':%d%s", writer->mesh_count++, node->is_skinned ? ",'skin':0" : "");
}

static void write_node(Writer *writer, Rig *rig, int number) {
    const Node *node = &rig->nodes[number];
    const char *members = NULL, *matrix = NULL, *children = NULL;
    bool moves = false;
    for (int part = 0; part < PART_COUNT; part++) {
        const char *numbers = NULL;
        for (int i = 0; i < widths[part]; i++) numbers = joined(numbers, format("%.9g", node->rest.parts[part][i]));
        members = joined(members, format("'%s':[%s]", part_names[part], numbers));
        if (node->channels[part].interpolation == STILL) continue;
        write_channel(writer, &node->channels[part], number, part);
        moves = true;
    }
    for (int i = 0; i < 16; i++) matrix = joined(matrix, format("%.9g", matrix_of(node->rest).at[i / 4][i % 4]));
    if (!moves && one_in(rig, 2)) members = format("'matrix':[%s]", matrix);
    for (int i = 0; i < rig->node_count; i++) {
        if (rig->nodes[i].parent == number) children = joined(children, format("%d", i));
    }
    if (children) members = joined(members, format("'children':[%s]", children));
    if (node->has_mesh) members = joined(members, write_mesh(writer, node));
    writer->nodes = joined(writer->nodes, format("{%s}", members));
}

static void put_rig(Rig *rig, const char *path) {
    Writer writer = {0};
    for (int i = 0; i < rig->node_count; i++) write_node(&writer, rig, i);
    const char *members =
        format("'nodes':[%s],'meshes':[%s],'animations':[{'name':'a','samplers':[%s],'channels':[%s]}]", writer.nodes,
               writer.meshes, writer.samplers, writer.channels);
    const char *joints = NULL;
    for (int i = 0; i < rig->joint_count; i++) joints = joined(joints, format("%d", rig->joints[i]));
    if (joints) {
        const int binds =
            gltf_floats(&writer.gltf, 16, (const float *)rig->inverse_binds, (size_t)rig->joint_count * 16);
        members = format("%s,'skins':[{'joints':[%s],'inverseBindMatrices':%d}]", members, joints, binds);
    }
    gltf_put(&writer.gltf, path, members);
}

/* ---- Comparing ---- */

static double largest_error(const Rig *rig, Model model, double time) {
    double largest = 0;
    const Mesh *mesh = model.meshes;
    for (int node = 0; node < rig->node_count; node++) {
        if (!rig->nodes[node].has_mesh) continue;
        const float *drawn = mesh->animVertices ? mesh->animVertices : mesh->vertices;
        for (int i = 0; i < VERTICES * 3; i++) {
            const double expected = coordinate(rig, node, i / 3, i % 3, time);
            assert_true(isfinite(drawn[i]));
            largest = fmax(largest, fabs(drawn[i] - expected) / (1 + fabs(expected)));
        }
        mesh++;
    }
    assert_int_equal(mesh - model.meshes, model.meshCount);
    return largest;
}

/* raylib's poses have no shear. Only an uneven scale above another node can cause one, and it must then be named. */
TEST(a_rig_poses_as_the_specification_says_or_its_shear_is_named) {
    const double tolerance = 0.005;
    int uneven_but_exact = 0;
    for (int seed = 0; seed < RIG_COUNT; seed++) {
        Rig rig;
        make_rig(&rig, seed);
        const char *name = format("%d.gltf", seed);
        put_rig(&rig, name);
        live.reports = (Reports){0};
        const Model model = lt_load_model(live.scope, name);
        const ModelAnimation animation = lt_model_animation(live.scope, lt_model_id(live.store, name), "a");
        assert_int_equal(animation.keyframeCount, (int)ceil(rig.seconds * FRAMES_A_SECOND - 0.001) + 1);

        double error = largest_error(&rig, model, -1);
        for (int frame = 0; frame < animation.keyframeCount; frame++) {
            UpdateModelAnimation(model, animation, (float)frame);
            error = fmax(error, largest_error(&rig, model, (double)frame / FRAMES_A_SECOND));
        }
        const bool is_named = rig.scales == UNEVEN && strstr(live.reports.all, "shear");
        if (is_named && error < 1e-4) fail_msg("seed %d is exact, yet: %s", seed, live.reports.all);
        if (!is_named && (error > tolerance || live.reports.count > 0)) {
            fail_msg("seed %d is off by %g: %s", seed, error, live.reports.all);
        }
        uneven_but_exact += rig.scales == UNEVEN && !is_named;
    }
    assert_in_range(uneven_but_exact, 10, RIG_COUNT / SCALES_COUNT - 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_rig_poses_as_the_specification_says_or_its_shear_is_named)};
    return run_live_tests(tests, LT_COUNT(tests));
}
