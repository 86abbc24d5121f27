#include "types/sprite/tool/atlas.h"

#include "base/hash.h"
#include "base/text.h"
#include "types/pixels/parse/layout.h"
#include "types/pixels/tool/pixels_tool.h"
#include "types/sprite/parse/trim.h"
#include "vfs/vfs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* ---- Which atlas ------------------------------------------------------------------------------------------------- */

static const char *option(const LtSettings *settings, const char *key, const char *usual) {
    for (size_t i = 0; i < settings->option_count; i++) {
        if (lt_text_equal(settings->options[i].key, key)) return settings->options[i].value;
    }
    return usual;
}

/* Settings point into the rule that they came from. Its first pattern names it, since that outlasts other rules. */
static const char *rule_that_gave_type(const LtVfs *vfs, const char *path, const LtSettings *settings) {
    LT_EACH (const LtMount, mount, &vfs->mounts, link) {
        const char *inside = lt_path_within(path, mount->at);
        if (!inside) continue;
        LtPatternSearch search;
        lt_pattern_search_start(&search, &mount->config.rule_patterns, inside);
        for (size_t number; lt_pattern_search_next(&search, &number);) {
            const LtRule *rule = mount->config.rule_of_pattern[number];
            if (rule->settings.type == settings->type) return rule->match.items[0].text;
        }
    }
    return "";
}

static size_t page_side(const LtVfs *vfs, const LtSettings *settings) {
    const char *given = option(settings, "page_size", NULL);
    const size_t side = given ? strtoul(given, NULL, 10) : LT_USUAL_PAGE_SIDE;
    const size_t largest_square = (size_t)sqrt((double)vfs->limits.image_pixels);
    return LT_MIN(side, LT_MIN(vfs->limits.image_side, largest_square));
}

bool lt_atlas_find(LtVfs *vfs, const char *path, LtBuffer *name) {
    const LtSettings settings = lt_vfs_settings(vfs, path);
    if (lt_text_equal(option(&settings, "mipmaps", "0"), "1")) return false;
    if (!lt_text_equal(option(&settings, "wrap", "clamp"), "clamp")) return false;
    const char *given = option(&settings, "atlas", NULL);
    /* Each language has pages of its own, so that a player loads only one's. */
    LtTag language;
    if (lt_tag_of_file(path, &language)) lt_buffer_printf(name, "%s ", language.text);
    lt_buffer_printf(name, "%zu %s %s %s %s %s", page_side(vfs, &settings), option(&settings, "filter", "default"),
                     option(&settings, "srgb", "0"), option(&settings, "premultiply", "0"), given ? "atlas" : "rule",
                     given ? given : rule_that_gave_type(vfs, path, &settings));
    return true;
}

/* ---- Cooking ----------------------------------------------------------------------------------------------------- */

/* One file of the batch. */
typedef struct Member {
    LtPlacedPixels placed;
    unsigned char *pixels; /* of `placed.kept`; NULL if it stays off the pages */
    uint64_t hash;
    const struct Member *original; /* the first with the same pixels, which may be itself */
    LtSpot *spot;                  /* of an original */
} Member;

typedef struct Atlas {
    LtBatch *batch;
    size_t side;
    Member *members;
    Member **originals; /* by page, once they have their spots */
    size_t original_count;
    LtLayout layout;
    LtArena arena;
} Atlas;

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

/* A file with more than a picture in it stays as it is, and one that is too large for a page is cooked by itself. */
static LtStatus read_member(void *context, size_t number, LtError *error) {
    const Atlas *atlas = context;
    LtBatchFile *file = &atlas->batch->files[number];
    const LtLimits *limits = &atlas->batch->vfs->limits;
    if (lt_holds_more_than_a_picture(lt_buffer_bytes(&file->bytes))) return LT_OK;
    LtPixels pixels;
    LT_TRY(lt_pixels_decode(lt_buffer_bytes(&file->bytes), LT_PIXELS_RGBA8, NULL, limits, &pixels, error));
    const Image image = pixels.image;
    lt_buffer_free(&file->bytes);
    LtStatus status = keep_visible_part(&atlas->members[number], image, atlas->side, error);
    if (status == LT_OK && !atlas->members[number].pixels) {
        status =
            lt_cooked_pixels_write(image.data, (size_t)image.width, (size_t)image.height, NULL, &file->bytes, error);
    }
    lt_pixels_free(&pixels);
    return status;
}

static int compare_pixels(const Member *a, const Member *b) {
    const LtRegion one = a->placed.kept, other = b->placed.kept;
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
    const LtSpot *a = (*(Member *const *)left)->spot, *b = (*(Member *const *)right)->spot;
    return (a->page > b->page) - (a->page < b->page);
}

static void find_originals(Atlas *atlas) {
    Member **list = atlas->originals, *end = atlas->members + atlas->batch->count;
    size_t count = 0;
    for (Member *member = atlas->members; member < end; member++) {
        if (member->pixels) list[count++] = member;
    }
    qsort((void *)list, count, sizeof(Member *), by_pixels);
    for (size_t i = 0; i < count; i++) {
        list[i]->original = i > 0 && compare_pixels(list[i], list[i - 1]) == 0 ? list[i - 1]->original : list[i];
    }
    for (Member *member = atlas->members; member < end; member++) {
        if (member->original == member) list[atlas->original_count++] = member;
    }
}

static bool lay_out(Atlas *atlas) {
    LtSpot *spots = lt_arena_allocate(&atlas->arena, atlas->original_count, sizeof *spots);
    if (!spots) return false;
    for (size_t i = 0; i < atlas->original_count; i++) {
        Member *member = atlas->originals[i];
        spots[i] = (LtSpot){.width = member->placed.kept.width, .height = member->placed.kept.height};
        member->spot = &spots[i];
    }
    if (!lt_layout_make(spots, atlas->original_count, atlas->side, &atlas->arena, &atlas->layout)) return false;
    qsort((void *)atlas->originals, atlas->original_count, sizeof(Member *), by_page);
    return true;
}

static size_t first_on_page(const Atlas *atlas, size_t page) {
    size_t low = 0;
    for (size_t high = atlas->original_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (atlas->originals[middle]->spot->page < page) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* A page is named after its content. So a mod's pages never hide the game's, and a patch leaves out those that stay. */
static LtStatus cook_page(void *context, size_t number, LtError *error) {
    const Atlas *atlas = context;
    LtPage page = atlas->layout.pages[number];
    page.pixels = lt_allocate_zeroed(NULL, page.width * page.height, 4);
    if (!page.pixels) return lt_fail_memory(error);
    for (size_t i = first_on_page(atlas, number), end = first_on_page(atlas, number + 1); i < end; i++) {
        const Member *member = atlas->originals[i];
        lt_page_put(&page, member->spot, member->pixels, 4 * member->spot->width);
    }
    LtCooked *output = &atlas->batch->outputs.items[number];
    snprintf(output->key, sizeof output->key, "%016" PRIx64,
             lt_hash_bytes(page.width, page.pixels, 4 * page.width * page.height));
    const LtStatus status = lt_cooked_pixels_write(page.pixels, page.width, page.height, NULL, &output->bytes, error);
    lt_free(NULL, page.pixels);
    return status;
}

/* The page's path starts from the sprite's folder, so that it holds wherever the pack is mounted. A language's
 * sprite is loaded under the path that it stands for. */
static bool write_place(const Atlas *atlas, const Member *member, LtBatchFile *file) {
    const LtSpot *spot = member->original->spot;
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
    placed.page_width = atlas->layout.pages[spot->page].width;
    placed.page_height = atlas->layout.pages[spot->page].height;
    lt_placed_pixels_write(&placed, &file->bytes);
    const bool is_written = !path.failed && !file->bytes.failed;
    lt_buffer_free(&path);
    return is_written;
}

static LtStatus cook(Atlas *atlas, LtError *error) {
    LtBatch *batch = atlas->batch;
    LT_TRY(batch->run_for_files(batch, read_member, atlas, error));
    find_originals(atlas);
    if (!lay_out(atlas)) return lt_fail_memory(error);
    while (batch->outputs.count < atlas->layout.page_count) {
        if (!LT_PUSH(NULL, &batch->outputs, (LtCooked){0})) return lt_fail_memory(error);
    }
    LT_TRY(batch->run_for_outputs(batch, cook_page, atlas, error));
    for (size_t i = 0; i < batch->count; i++) {
        const Member *member = &atlas->members[i];
        if (member->pixels && !write_place(atlas, member, &batch->files[i])) return lt_fail_memory(error);
    }
    return LT_OK;
}

LtStatus lt_atlas_cook(LtBatch *batch, LtError *error) {
    const LtSettings settings = lt_vfs_settings(batch->vfs, batch->files[0].path);
    Atlas atlas = {.batch = batch, .side = page_side(batch->vfs, &settings)};
    atlas.members = lt_arena_allocate(&atlas.arena, batch->count, sizeof *atlas.members);
    atlas.originals = lt_arena_allocate(&atlas.arena, batch->count, sizeof(Member *));
    const LtStatus status = atlas.members && atlas.originals ? cook(&atlas, error) : lt_fail_memory(error);
    for (size_t i = 0; atlas.members && i < batch->count; i++) lt_free(NULL, atlas.members[i].pixels);
    lt_arena_free(&atlas.arena);
    return status;
}
