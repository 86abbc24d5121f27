#include "types/model/parse/voxels.h"

/* As many as 16-bit indices can reach. */
enum { MOST_SQUARES = UINT16_MAX / 4 };

enum { SIDES = 6, FILLED = 1, SEEN = 2 };

typedef struct Grid {
    unsigned char *cells;
    size_t size[3];
} Grid;

/* The arrays of the mesh in hand. */
typedef struct Squares {
    float *positions, *normals, *colors;
    uint32_t *corners;
    size_t count, capacity;
} Squares;

static unsigned char *cell_of(Grid grid, const unsigned char *voxel) {
    return &grid.cells[(voxel[0] * grid.size[1] + voxel[1]) * grid.size[2] + voxel[2]];
}

/* Sides 0 and 1 face down and up the x axis, and so on. */
static bool is_uncovered(Grid grid, const unsigned char *voxel, size_t side) {
    const size_t axis = side / 2;
    unsigned char neighbour[3] = {voxel[0], voxel[1], voxel[2]};
    if (side % 2 ? voxel[axis] + 1U == grid.size[axis] : voxel[axis] == 0) return true;
    neighbour[axis] = (unsigned char)(side % 2 ? voxel[axis] + 1 : voxel[axis] - 1);
    return !(*cell_of(grid, neighbour) & FILLED);
}

static LtStatus fill_grid(LtVoxelMesher *mesher, LtBytes voxels, Grid *grid) {
    *grid = (Grid){0};
    for (size_t i = 0; i < voxels.size; i += LT_VOXEL_SIZE) {
        for (size_t axis = 0; axis < 3; axis++) grid->size[axis] = LT_MAX(grid->size[axis], voxels.data[i + axis] + 1U);
    }
    const size_t count = grid->size[0] * grid->size[1] * grid->size[2];
    if (count > mesher->cell_count) {
        mesher->cell_count = LT_MAX(count, mesher->cell_count * 2);
        mesher->cells = lt_model_allocate(mesher->model, mesher->cell_count, 1);
        if (!mesher->cells) return mesher->model->error.status;
    }
    grid->cells = mesher->cells;
    for (size_t i = 0; i < voxels.size; i += LT_VOXEL_SIZE) {
        *cell_of(*grid, voxels.data + i) = voxels.data[i + 3] ? FILLED : 0;
    }
    return LT_OK;
}

/* Marks each filled cell as seen, so that a voxel that is listed twice counts once. */
static size_t count_squares(Grid grid, LtBytes voxels) {
    size_t count = 0;
    for (size_t i = 0; i < voxels.size; i += LT_VOXEL_SIZE) {
        unsigned char *cell = cell_of(grid, voxels.data + i);
        if (*cell != FILLED) continue;
        *cell |= SEEN;
        for (size_t side = 0; side < SIDES; side++) count += is_uncovered(grid, voxels.data + i, side);
    }
    return count;
}

/* False, with the model's error set, if it cannot. */
static bool start_mesh(LtModelFile *model, size_t square_count, Squares *squares) {
    const size_t count = square_count * 4;
    float *numbers = lt_model_allocate(model, count, (3 + 3 + 4) * sizeof *numbers);
    uint32_t *corners = numbers ? lt_model_allocate(model, square_count, 6 * sizeof *corners) : NULL;
    if (!corners) return false;
    *squares = (Squares){numbers, numbers + count * 3, numbers + count * 6, corners, 0, square_count};
    const LtModelMesh mesh = {
        .attributes =
            {[LT_POSITIONS] = squares->positions, [LT_NORMALS] = squares->normals, [LT_COLORS] = squares->colors},
        .vertex_count = count,
        .corners.wide = corners,
        .triangle_count = square_count * 2,
        .node = LT_NONE,
        .skin = LT_NONE,
    };
    return LT_MODEL_ADD(model, &model->meshes, mesh) == LT_OK;
}

static void add_square(Squares *squares, const unsigned char *voxel, size_t side, const unsigned char *color) {
    static const unsigned char around[4][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t triangles[6] = {0, 1, 2, 0, 2, 3};
    const size_t axis = side / 2, is_far = side % 2;
    const size_t across = (axis + 2 - is_far) % 3, up = (axis + 1 + is_far) % 3;
    const size_t first = squares->count * 4;
    for (size_t i = 0; i < 4; i++) {
        float *position = squares->positions + (first + i) * 3;
        position[axis] = (float)(voxel[axis] + is_far);
        position[across] = (float)(voxel[across] + around[i][0]);
        position[up] = (float)(voxel[up] + around[i][1]);
        squares->normals[(first + i) * 3 + axis] = is_far ? 1 : -1;
        for (size_t k = 0; k < 4; k++) squares->colors[(first + i) * 4 + k] = (float)color[k] / UINT8_MAX;
    }
    for (size_t i = 0; i < 6; i++) squares->corners[squares->count * 6 + i] = (uint32_t)first + triangles[i];
    squares->count++;
}

LtStatus lt_voxels_add_meshes(LtVoxelMesher *mesher, LtBytes voxels) {
    Grid grid;
    LT_TRY(fill_grid(mesher, voxels, &grid));
    size_t left = count_squares(grid, voxels);
    Squares squares = {0};
    /* Backwards, since the last voxel in a cell is the one that counts. */
    for (size_t end = voxels.size; end > 0; end -= LT_VOXEL_SIZE) {
        const unsigned char *voxel = voxels.data + end - LT_VOXEL_SIZE;
        if (!(*cell_of(grid, voxel) & SEEN)) continue;
        *cell_of(grid, voxel) = FILLED;
        for (size_t side = 0; side < SIDES; side++) {
            if (!is_uncovered(grid, voxel, side)) continue;
            if (squares.count == squares.capacity && !start_mesh(mesher->model, LT_MIN(left, MOST_SQUARES), &squares))
                return mesher->model->error.status;
            add_square(&squares, voxel, side, mesher->palette + (size_t)voxel[3] * 4);
            left--;
        }
    }
    for (size_t i = 0; i < voxels.size; i += LT_VOXEL_SIZE) *cell_of(grid, voxels.data + i) = 0;
    return LT_OK;
}
