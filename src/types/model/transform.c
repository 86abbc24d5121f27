#include "types/model/transform.h"

/* An axis that is this much shorter than another is rounding, and points nowhere. */
#define NO_LENGTH 1e-5F

static const Vector3 unit_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct Axes {
    Vector3 of[3];
    float longest;
} Axes;

static Axes axes_of(Matrix m) {
    Axes axes = {{{m.m0, m.m1, m.m2}, {m.m4, m.m5, m.m6}, {m.m8, m.m9, m.m10}}, 0};
    for (size_t i = 0; i < 3; i++) axes.longest = fmaxf(axes.longest, Vector3Length(axes.of[i]));
    return axes;
}

static Vector3 origin_of(Matrix m) {
    return (Vector3){m.m12, m.m13, m.m14};
}

Matrix lt_matrix_from_columns(const float numbers[16]) {
    const float *n = numbers;
    return (Matrix){n[0], n[4], n[8], n[12], n[1], n[5], n[9], n[13], n[2], n[6], n[10], n[14], 0, 0, 0, 1};
}

static Matrix matrix_from_axes(Vector3 x, Vector3 y, Vector3 z, Vector3 origin) {
    return (Matrix){x.x, y.x, z.x, origin.x, x.y, y.y, z.y, origin.y, x.z, y.z, z.z, origin.z, 0, 0, 0, 1};
}

Matrix lt_matrix_from_transform(Transform transform) {
    const Matrix m = QuaternionToMatrix(transform.rotation);
    return matrix_from_axes(Vector3Scale((Vector3){m.m0, m.m1, m.m2}, transform.scale.x),
                            Vector3Scale((Vector3){m.m4, m.m5, m.m6}, transform.scale.y),
                            Vector3Scale((Vector3){m.m8, m.m9, m.m10}, transform.scale.z), transform.translation);
}

Transform lt_transform_from_pose(const float pose[LT_POSE_SIZE]) {
    return (Transform){lt_vector3_at(pose + LT_TRANSLATION), lt_rotation_at(pose + LT_ROTATION),
                       lt_vector3_at(pose + LT_SCALE)};
}

/* Up to two directions at right angles, and which axes they are. */
typedef struct Basis {
    Vector3 directions[3];
    size_t axes[2], count;
} Basis;

/* Takes what is left of the vector beside the first direction, if that is longer than `least`. */
static void offer_direction(Basis *basis, size_t axis, Vector3 vector, float least) {
    if (basis->count == 2 || (basis->count == 1 && basis->axes[0] == axis)) return;
    if (basis->count == 1) vector = Vector3Reject(vector, basis->directions[basis->axes[0]]);
    if (!(Vector3Length(vector) > least)) return;
    basis->directions[axis] = Vector3Normalize(vector);
    basis->axes[basis->count++] = axis;
}

/* raymath's MatrixDecompose takes a matrix apart by its rows, which is wrong for a rotation with an uneven scale. */
Transform lt_transform_from_matrix(Matrix matrix, Transform like) {
    const Axes axes = axes_of(matrix);
    const float signs[3] = {like.scale.x < 0 ? -1 : 1, like.scale.y < 0 ? -1 : 1, like.scale.z < 0 ? -1 : 1};
    Basis basis = {0};
    for (size_t i = 0; i < 3; i++)
        offer_direction(&basis, i, Vector3Scale(axes.of[i], signs[i]), axes.longest * NO_LENGTH);
    for (size_t i = 0; i < 3 && basis.count < 2; i++) {
        offer_direction(&basis, i, Vector3RotateByQuaternion(unit_axes[i], like.rotation), 0.5F);
    }
    if (basis.count < 2) return like;

    Vector3 *to = basis.directions;
    const size_t last = 3 - basis.axes[0] - basis.axes[1];
    to[last] = Vector3CrossProduct(to[(last + 1) % 3], to[(last + 2) % 3]);
    const Matrix rotation = matrix_from_axes(to[0], to[1], to[2], Vector3Zero());
    return (Transform){origin_of(matrix),
                       QuaternionNormalize(QuaternionFromMatrix(rotation)),
                       {Vector3DotProduct(axes.of[0], to[0]), Vector3DotProduct(axes.of[1], to[1]),
                        Vector3DotProduct(axes.of[2], to[2])}};
}

bool lt_matrix_is_transform(Matrix matrix) {
    const Axes axes = axes_of(matrix);
    for (size_t i = 0; i < 3; i++) {
        const Vector3 a = axes.of[i], b = axes.of[(i + 1) % 3];
        if (fminf(Vector3Length(a), Vector3Length(b)) <= axes.longest * NO_LENGTH) continue;
        if (!(fabsf(Vector3DotProduct(Vector3Normalize(a), Vector3Normalize(b))) <= LT_SHEAR_TOLERANCE)) return false;
    }
    return isfinite(axes.longest);
}

bool lt_matrices_agree(Matrix a, Matrix b) {
    const float tolerance = 0.001F;
    const Axes of_a = axes_of(a), of_b = axes_of(b);
    for (size_t i = 0; i < 3; i++) {
        if (!(Vector3Distance(of_a.of[i], of_b.of[i]) <= tolerance * of_a.longest)) return false;
    }
    return Vector3Distance(origin_of(a), origin_of(b)) <= tolerance * (of_a.longest + Vector3Length(origin_of(a)));
}
