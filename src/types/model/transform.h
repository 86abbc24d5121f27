/* Between matrices and raylib's Transforms, which hold a scale, then a rotation, then a translation, and no shear. */
#ifndef LT_TYPES_MODEL_TRANSFORM_H
#define LT_TYPES_MODEL_TRANSFORM_H

#include "types/model/parse/model_file.h"

#include <raylib.h>

#define RAYMATH_STATIC_INLINE
#include <raymath.h>

#define LT_NO_TRANSFORM ((Transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

/* A shear of less than half a percent is taken for an exporter's rounding. */
#define LT_SHEAR_TOLERANCE 0.005F

static inline Vector3 lt_vector3_at(const float *numbers) {
    return (Vector3){numbers[0], numbers[1], numbers[2]};
}

static inline Quaternion lt_rotation_at(const float *numbers) {
    return QuaternionNormalize((Quaternion){numbers[0], numbers[1], numbers[2], numbers[3]});
}

Matrix lt_matrix_from_columns(const float numbers[16]);
Matrix lt_matrix_from_transform(Transform transform);
Transform lt_transform_from_pose(const float pose[LT_POSE_SIZE]);

/* A matrix leaves open which axes are mirrored, and which way an axis of no length points. That is taken from `like`,
 * so that the results for similar matrices can be blended. */
Transform lt_transform_from_matrix(Matrix matrix, Transform like);

/* Whether a Transform can hold the matrix: its axes are finite, and at right angles. */
bool lt_matrix_is_transform(Matrix matrix);

/* Whether two matrices are the same but for rounding. */
bool lt_matrices_agree(Matrix a, Matrix b);

#endif
