/* A file's nodes and skins, as raylib's bones.
 *
 * raylib moves a vertex by the inverse of its bone's bind pose and then by the bone's current pose. Both are Transforms
 * in the model's space. So a mesh's vertices are stored as they were bound, and not as the nodes rest. */
#ifndef LT_TYPES_MODEL_RIG_H
#define LT_TYPES_MODEL_RIG_H

#include "types/model/transform.h"

/* A vertex names its bones in bytes. */
enum { LT_MOST_BONES = 256 };

/* Where a node is in the model's space. Under an uneven scale or a mirror, only a matrix can say that exactly. */
typedef struct LtNodePose {
    Transform transform;
    bool needs_matrix;
    Matrix matrix;
} LtNodePose;

typedef struct LtRigNode {
    Transform local;       /* at rest */
    Vector3 largest_scale; /* that any animation gives it */
    bool moves, is_joint;
    int depth;
    int carrier;           /* itself or its nearest ancestor that moves or is a joint; or LT_NONE */
    Matrix to_carrier;     /* from its own space */
    Matrix unfolded;       /* to the model's space at rest, with what rests at no size at its full size */
    int bone, newest_bone; /* the first and the last of its bones, or LT_NONE */
    int nearest_number;    /* of raylib's bone that it is, or hangs from; or LT_NONE */
    LtNodePose pose;       /* room to work in */
} LtRigNode;

/* A joint has several if its skins bind it in different poses. */
typedef struct LtRigBone {
    int node;
    Matrix bind; /* from the node's space to that of the stored vertices */
    /* A node that rests sheared has that taken out of its bind pose and of all its poses, where it cancels. */
    bool is_straightened;
    Matrix straightening;
    bool has_bad_bind; /* no Transform can hold it */
    bool moves_vertices;
    bool carries_one_sided_mesh;
    bool is_kept; /* as one of raylib's */
    int number;   /* of raylib's bone that its vertices follow, or LT_NONE */
} LtRigBone;

typedef struct LtRigSkin {
    Matrix placement; /* from the file's vertices to the stored ones */
    int *bones;       /* for each joint */
} LtRigSkin;

typedef struct LtRig {
    Matrix *rest_matrices; /* for each node, to the model's space */
    LtRigNode *nodes;      /* NULL if the file has no skins and no animations */
    LtRigSkin *skins;
    LtRigBone *bones;
    size_t bone_count;
    const LtRigBone *kept[LT_MOST_BONES]; /* by number */
    int kept_count;
} LtRig;

/* Takes its memory from the file, and fails and warns through it. */
LtStatus lt_rig_make(LtModelFile *file, LtRig *rig);

/* The bone that a node's mesh moves with, or NULL. `node` may be LT_NONE. */
const LtRigBone *lt_rig_carrier(const LtRig *rig, int node);

/* A matrix from the bone's node, made ready to become one of raylib's poses. */
static inline Matrix lt_rig_straighten(const LtRigBone *bone, Matrix matrix) {
    return bone->is_straightened ? MatrixMultiply(bone->straightening, matrix) : matrix;
}

#endif
