/* Lossy sprites and exact ones have pages of their own. Each sprite that may be lossy is first tried alone. Those that
 * pass are joined, and are measured again on their page. Any that fails then goes with the exact ones after all. */
#include "types/sprite/tool/atlas.h"

#include "base/hash.h"
#include "base/text.h"
#include "base/thread.h"
#include "types/pixels/parse/layout.h"
#include "types/pixels/parse/webp.h"
#include "types/pixels/tool/pixels_tool.h"
#include "types/sprite/parse/trim.h"
#include "vfs/vfs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LOSSY_MARK "-lossy"

/* A lossy sprite has a cell of whole blocks, with its border inside. So its blocks are the same on any page. */
enum { BLOCK = 4, BORDERS = 2 };

/* One file of the batch. */
typedef struct Member {
    LtPlacedPixels placed;
    unsigned char *pixels; /* of `placed.kept`; NULL if it stays off the pages */
    uint64_t hash;
    const struct Member *original; /* the first with the same pixels, which may be itself */
    double min_quality_db;         /* 0: it is for an exact page */
    LtSpot spot;                   /* of an original. Its page counts among all the batch's outputs */
} Member;

typedef struct Atlas {
    LtBatch *batch;
    LtAtlasOptions options;
    Member *members;
    LtArena arena;

    /* Of the kind of pages that is being made. */
    bool is_lossy;
    Member **originals; /* by page, once they have their spots */
    size_t original_count, first_page;
    LtLayout layout;
} Atlas;

bool lt_atlas_is_lossy(LtBytes entry) {
    LtPlacedPixels placed;
    LtError error;
    if (!lt_placed_pixels_is(entry)) return lt_pixels_are_lossy(entry);
    const LtLimits any = {.image_side = SIZE_MAX, .image_pixels = SIZE_MAX};
    return lt_placed_pixels_parse(entry, &any, &placed, &error) == LT_OK && lt_text_ends_with(placed.page, LOSSY_MARK);
}

static LtCooking cooking_of(const Atlas *atlas, double min_quality_db, size_t jobs) {
    const int threads = LT_MAX(lt_core_count() / (int)LT_MIN(jobs, (size_t)INT16_MAX), 1);
    return (LtCooking){atlas->batch->is_for_web, min_quality_db, &atlas->batch->vfs->limits, threads};
}

static size_t cell_side(size_t side) {
    return (side + BORDERS + BLOCK - 1) / BLOCK * BLOCK;
}

static size_t lossy_page_side(const Atlas *atlas) {
    return LT_MIN(atlas->options.side, (size_t)LT_WEBP_LONGEST_SIDE) / BLOCK * BLOCK;
}

/* ---- Each sprite ------------------------------------------------------------------------------------------------- */

static size_t size_of(const Member *member) {
    return 4 * member->placed.kept.width * member->placed.kept.height;
}

static LtStatus keep_visible_part(Member *member, Image image, size_t side, LtError *error) {
    const size_t width = (size_t)image.width, height = (size_t)image.height;
    const LtRegion kept = lt_trim(image.data, width, height);
    if (kept.width > side || kept.height > side) return LT_OK;
    member->placed = (LtPlacedPixels){.width = width, .height = height, .kept = kept};
    member->pixels = lt_allocate(NULL, size_of(member));
    if (!member->pixels) return lt_fail_memory(error);
    for (size_t y = 0; y < kept.height; y++) {
        const unsigned char *row = (const unsigned char *)image.data + 4 * ((kept.y + y) * width + kept.x);
        memcpy(member->pixels + 4 * y * kept.width, row, 4 * kept.width);
    }
    member->hash = lt_hash_bytes(kept.width, member->pixels, size_of(member));
    return LT_OK;
}

static LtStatus try_alone(const Atlas *atlas, Member *member, double min_quality_db, LtError *error) {
    const LtSpot spot = {member->placed.kept.width, member->placed.kept.height, .x = 1, .y = 1};
    LtPage cell = {.width = cell_side(spot.width), .height = cell_side(spot.height)};
    if (LT_MAX(cell.width, cell.height) > lossy_page_side(atlas)) return LT_OK;
    cell.pixels = lt_allocate_zeroed(NULL, cell.width * cell.height, 4);
    if (!cell.pixels) return lt_fail_memory(error);
    lt_page_put(&cell, &spot, member->pixels, 4 * spot.width);

    const LtPicture picture = {cell.pixels, cell.width, cell.height};
    const LtCooking cooking = cooking_of(atlas, min_quality_db, atlas->batch->count);
    LtBuffer entry = {0};
    unsigned char *decoded = NULL;
    const LtStatus status = lt_cook_picture_lossily(picture, atlas->options.needs, &cooking, &entry, &decoded, error);
    if (status == LT_OK &&
        lt_picture_quality_db(picture, decoded, (LtRegion){1, 1, spot.width, spot.height}) >= min_quality_db)
        member->min_quality_db = min_quality_db;
    lt_buffer_free(&entry);
    lt_free(NULL, decoded);
    lt_free(NULL, cell.pixels);
    return status;
}

/* A file with more than a picture in it stays as it is, and one that is too large for a page is cooked by itself. */
static LtStatus read_member(void *context, size_t number, LtError *error) {
    const Atlas *atlas = context;
    LtBatchFile *file = &atlas->batch->files[number];
    const LtLimits *limits = &atlas->batch->vfs->limits;
    if (lt_holds_more_than_a_picture(lt_buffer_bytes(&file->bytes))) return LT_OK;
    LtPixels pixels;
    LT_TRY(lt_pixels_decode(lt_buffer_bytes(&file->bytes), LT_PIXELS_RGBA8, NULL, limits, &pixels, error));
    lt_buffer_free(&file->bytes);
    Member *member = &atlas->members[number];
    LtStatus status = keep_visible_part(member, pixels.image, atlas->options.side, error);
    if (status == LT_OK && !member->pixels) {
        const LtCooking cooking = cooking_of(atlas, file->min_quality_db, atlas->batch->count);
        status =
            lt_cook_picture(lt_picture_of(pixels.image), atlas->options.needs, &cooking, SIZE_MAX, &file->bytes, error);
    } else if (status == LT_OK && file->min_quality_db > 0) {
        status = try_alone(atlas, member, file->min_quality_db, error);
    }
    lt_pixels_free(&pixels);
    return status;
}

/* ---- One kind of pages ------------------------------------------------------------------------------------------- */

static int compare_pixels(const Member *a, const Member *b) {
    const LtRegion one = a->placed.kept, other = b->placed.kept;
    if (a->min_quality_db != b->min_quality_db) return a->min_quality_db < b->min_quality_db ? -1 : 1;
    if (a->hash != b->hash) return a->hash < b->hash ? -1 : 1;
    if (one.width != other.width) return one.width < other.width ? -1 : 1;
    if (one.height != other.height) return one.height < other.height ? -1 : 1;
    return memcmp(a->pixels, b->pixels, size_of(a));
}

static int by_pixels(const void *left, const void *right) {
    const Member *a = *(Member *const *)left, *b = *(Member *const *)right;
    const int order = compare_pixels(a, b);
    return order != 0 ? order : (a > b) - (a < b);
}

static int by_page(const void *left, const void *right) {
    const LtSpot *a = &(*(Member *const *)left)->spot, *b = &(*(Member *const *)right)->spot;
    return (a->page > b->page) - (a->page < b->page);
}

static bool is_due(const Atlas *atlas, const Member *member) {
    return member->pixels && (member->min_quality_db > 0) == atlas->is_lossy;
}

static void find_originals(Atlas *atlas) {
    Member **list = atlas->originals, *end = atlas->members + atlas->batch->count;
    size_t count = 0;
    for (Member *member = atlas->members; member < end; member++) {
        if (is_due(atlas, member)) list[count++] = member;
    }
    qsort((void *)list, count, sizeof(Member *), by_pixels);
    for (size_t i = 0; i < count; i++) {
        list[i]->original = i > 0 && compare_pixels(list[i], list[i - 1]) == 0 ? list[i - 1]->original : list[i];
    }
    atlas->original_count = 0;
    for (Member *member = atlas->members; member < end; member++) {
        if (is_due(atlas, member) && member->original == member) list[atlas->original_count++] = member;
    }
}

/* A layout leaves room for two borders between its spots, and none at a page's edge. A cell takes that room as its own.
 */
static bool lay_out(Atlas *atlas) {
    LtSpot *spots = lt_arena_allocate(&atlas->arena, atlas->original_count, sizeof *spots);
    if (!spots) return false;
    for (size_t i = 0; i < atlas->original_count; i++) {
        const LtRegion kept = atlas->originals[i]->placed.kept;
        spots[i] = (LtSpot){.width = kept.width, .height = kept.height};
        if (atlas->is_lossy)
            spots[i] = (LtSpot){.width = cell_side(kept.width) - BORDERS, .height = cell_side(kept.height) - BORDERS};
    }
    const size_t side = atlas->is_lossy ? lossy_page_side(atlas) - BORDERS : atlas->options.side,
                 inset = atlas->is_lossy;
    if (!lt_layout_make(spots, atlas->original_count, side, &atlas->arena, &atlas->layout)) return false;
    for (size_t i = 0; i < atlas->original_count; i++) {
        Member *member = atlas->originals[i];
        const LtRegion kept = member->placed.kept;
        member->spot = (LtSpot){kept.width, kept.height, atlas->first_page + spots[i].page, spots[i].x + inset,
                                spots[i].y + inset};
        member->placed.page_width = atlas->layout.pages[spots[i].page].width + inset * BORDERS;
        member->placed.page_height = atlas->layout.pages[spots[i].page].height + inset * BORDERS;
    }
    qsort((void *)atlas->originals, atlas->original_count, sizeof(Member *), by_page);
    return true;
}

static size_t first_on_page(const Atlas *atlas, size_t page) {
    size_t low = 0;
    for (size_t high = atlas->original_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (atlas->originals[middle]->spot.page < page) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static LtStatus cook_lossy_page(const Atlas *atlas, size_t number, LtPicture page, LtError *error) {
    const LtCooking cooking = cooking_of(atlas, 0, atlas->layout.page_count);
    unsigned char *decoded = NULL;
    const LtStatus status = lt_cook_picture_lossily(page, atlas->options.needs, &cooking,
                                                    &atlas->batch->outputs.items[number].bytes, &decoded, error);
    for (size_t i = first_on_page(atlas, number), end = first_on_page(atlas, number + 1); status == LT_OK && i < end;
         i++) {
        Member *member = atlas->originals[i];
        const LtRegion place = {member->spot.x, member->spot.y, member->spot.width, member->spot.height};
        if (lt_picture_quality_db(page, decoded, place) < member->min_quality_db) member->min_quality_db = 0;
    }
    lt_free(NULL, decoded);
    return status;
}

/* A page is named after its content. So a mod's pages never hide the game's, and a patch leaves out those that stay. */
static LtStatus cook_page(void *context, size_t number, LtError *error) {
    const Atlas *atlas = context;
    if (number < atlas->first_page) return LT_OK;
    const size_t first = first_on_page(atlas, number), end = first_on_page(atlas, number + 1);
    LtPage page = {atlas->originals[first]->placed.page_width, atlas->originals[first]->placed.page_height, NULL};
    page.pixels = lt_allocate_zeroed(NULL, page.width * page.height, 4);
    if (!page.pixels) return lt_fail_memory(error);
    for (size_t i = first; i < end; i++) {
        const Member *member = atlas->originals[i];
        lt_page_put(&page, &member->spot, member->pixels, 4 * member->spot.width);
    }
    LtCooked *output = &atlas->batch->outputs.items[number];
    snprintf(output->key, sizeof output->key, "%016" PRIx64 "%s",
             lt_hash_bytes(page.width, page.pixels, 4 * page.width * page.height), atlas->is_lossy ? LOSSY_MARK : "");
    const LtPicture picture = {page.pixels, page.width, page.height};
    const LtCooking exactly = cooking_of(atlas, 0, atlas->layout.page_count);
    const LtStatus status = atlas->is_lossy ? cook_lossy_page(atlas, number, picture, error)
                                            : lt_cook_picture(picture, 0, &exactly, SIZE_MAX, &output->bytes, error);
    lt_free(NULL, page.pixels);
    return status;
}

static LtStatus cook_pages(Atlas *atlas, bool is_lossy, LtError *error) {
    LtBatch *batch = atlas->batch;
    atlas->is_lossy = is_lossy;
    atlas->first_page = batch->outputs.count;
    find_originals(atlas);
    if (!lay_out(atlas)) return lt_fail_memory(error);
    while (batch->outputs.count < atlas->first_page + atlas->layout.page_count) {
        if (!LT_PUSH(NULL, &batch->outputs, (LtCooked){0})) return lt_fail_memory(error);
    }
    if (atlas->layout.page_count > 0) LT_TRY(batch->run_for_outputs(batch, cook_page, atlas, error));
    for (Member *member = atlas->members; member < atlas->members + batch->count; member++) {
        if (member->original) member->min_quality_db = member->original->min_quality_db;
    }
    return LT_OK;
}

/* ---- The batch --------------------------------------------------------------------------------------------------- */

/* The page's path starts from the sprite's folder, so that it holds wherever the pack is mounted. A language's
 * sprite is loaded under the path that it stands for. */
static bool write_place(const Atlas *atlas, const Member *member, LtBatchFile *file) {
    const LtSpot *spot = &member->original->spot;
    LtBuffer path = {0};
    LtTag language;
    const char *beneath = lt_tag_of_file(file->path, &language);
    for (const char *slash = strchr(beneath ? beneath : file->path, '/'); slash; slash = strchr(slash + 1, '/')) {
        lt_buffer_append_string(&path, "../");
    }
    lt_buffer_printf(&path, "%s/%s", atlas->batch->folder, atlas->batch->outputs.items[spot->page].key);
    LtPlacedPixels placed = member->placed;
    placed.page = lt_buffer_string(&path);
    placed.page_x = spot->x;
    placed.page_y = spot->y;
    placed.page_width = member->original->placed.page_width;
    placed.page_height = member->original->placed.page_height;
    lt_placed_pixels_write(&placed, &file->bytes);
    const bool is_written = !path.failed && !file->bytes.failed;
    lt_buffer_free(&path);
    return is_written;
}

static LtStatus cook(Atlas *atlas, LtError *error) {
    LtBatch *batch = atlas->batch;
    LT_TRY(batch->run_for_files(batch, read_member, atlas, error));
    LT_TRY(cook_pages(atlas, true, error));
    LT_TRY(cook_pages(atlas, false, error));
    for (size_t i = 0; i < batch->count; i++) {
        const Member *member = &atlas->members[i];
        if (member->pixels && !write_place(atlas, member, &batch->files[i])) return lt_fail_memory(error);
    }
    return LT_OK;
}

LtStatus lt_atlas_cook(LtBatch *batch, LtError *error) {
    Atlas atlas = {.batch = batch, .options = lt_atlas_options(batch->vfs, batch->files[0].path)};
    atlas.members = lt_arena_allocate(&atlas.arena, batch->count, sizeof *atlas.members);
    atlas.originals = lt_arena_allocate(&atlas.arena, batch->count, sizeof(Member *));
    const LtStatus status = atlas.members && atlas.originals ? cook(&atlas, error) : lt_fail_memory(error);
    for (size_t i = 0; atlas.members && i < batch->count; i++) lt_free(NULL, atlas.members[i].pixels);
    lt_arena_free(&atlas.arena);
    return status;
}
