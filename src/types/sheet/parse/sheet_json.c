#include "types/sheet/parse/sheet_json.h"

#include "base/text.h"
#include "formats/json_reader.h"
#include "formats/words.h"
#include "types/sheet/parse/tags.h"

#include <limits.h>

/* Well over the JSON values that an exporter writes for a frame. */
enum { VALUES_PER_FRAME = 32, OTHER_VALUES = 4096, MOST_PROBED_VALUES = 1 << 22 };

/* `keys` is some of "xywh", all of which the object must have. A box that is absent stays as it is. */
static bool read_box(LtNode object, const char *keys, LtBox *box) {
    if (object.kind == LT_NODE_ABSENT) return true;
    for (const char *key = keys; *key; key++) {
        const LtNode member = lt_node_get(object, (char[]){*key, '\0'});
        float *value = *key == 'x' ? &box->x : *key == 'y' ? &box->y : *key == 'w' ? &box->w : &box->h;
        if (member.kind == LT_NODE_ABSENT || !lt_node_to_float(member, value)) return false;
    }
    return box->w >= 0 && box->h >= 0;
}

/* TexturePacker gives Phaser the centre, and PixiJS the borders around it. Other tools use these keys in their own
 * ways, so what does not fit is no nine-patch. */
static LtBox read_center(LtNode node, LtBox untrimmed) {
    static const char *const sides[] = {"left", "top", "right", "bottom"};
    LtBox center = {0};
    if (read_box(lt_node_get(node, "scale9Borders"), "xywh", &center) && center.w > 0) return center;
    float widths[LT_COUNT(sides)] = {0};
    for (size_t i = 0; i < LT_COUNT(sides); i++) {
        const LtNode width = lt_node_get(lt_node_get(node, "borders"), sides[i]);
        if (width.kind != LT_NODE_NUMBER || !lt_node_to_float(width, &widths[i])) return (LtBox){0};
    }
    return (LtBox){widths[0], widths[1], untrimmed.w - widths[0] - widths[2], untrimmed.h - widths[1] - widths[3]};
}

/* The member that is wrong, or NULL. */
static const char *read_frame(LtNode node, LtJsonFrame *frame) {
    frame->name = node.key[0] ? node.key : lt_node_get(node, "filename").text;
    const LtNode source = lt_node_get(node, "frame");
    if (source.kind == LT_NODE_ABSENT || !read_box(source, "xywh", &frame->source)) return "frame";
    frame->untrimmed = (LtBox){0, 0, frame->source.w, frame->source.h};
    if (!read_box(lt_node_get(node, "spriteSourceSize"), "xy", &frame->untrimmed)) return "spriteSourceSize";
    if (!read_box(lt_node_get(node, "sourceSize"), "wh", &frame->untrimmed)) return "sourceSize";
    frame->center = read_center(node, frame->untrimmed);

    LtNode pivot = lt_node_get(node, "pivot");
    if (pivot.kind == LT_NODE_ABSENT) pivot = lt_node_get(node, "anchor");
    frame->has_pivot = pivot.kind != LT_NODE_ABSENT;
    if (!read_box(pivot, "xy", &frame->pivot)) return pivot.key;

    const LtNode rotated = lt_node_get(node, "rotated");
    if (rotated.kind > LT_NODE_NUMBER) return "rotated";
    frame->rotated = rotated.number != 0;

    float milliseconds = 0;
    if (!lt_node_to_float(lt_node_get(node, "duration"), &milliseconds)) return "duration";
    frame->duration = milliseconds / 1000 > 0 ? milliseconds / 1000 : LT_DEFAULT_FRAME_SECONDS;
    return NULL;
}

static bool read_point(LtNode pair, LtPoint *point) {
    LtMembers each = lt_members(pair);
    return lt_members_next(&each) && each.node.kind == LT_NODE_NUMBER && lt_node_to_float(each.node, &point->x) &&
           lt_members_next(&each) && each.node.kind == LT_NODE_NUMBER && lt_node_to_float(each.node, &point->y);
}

/* "verticesUV" lie in the texture, and "vertices" in the untrimmed frame. */
static LtPoint within_source(const LtJsonFrame *frame, LtPoint point, bool is_in_texture) {
    if (!is_in_texture) return (LtPoint){point.x - frame->untrimmed.x, point.y - frame->untrimmed.y};
    const LtPoint stored = {point.x - frame->source.x, point.y - frame->source.y};
    return frame->rotated ? (LtPoint){stored.y, frame->source.h - stored.x} : stored;
}

/* TexturePacker's polygon mode lets the rectangles of frames overlap. LT_BAD_DATA if the triangles are wrong. */
static LtStatus read_polygon(LtNode node, LtArena *arena, LtJsonFrame *frame) {
    const LtNode triangles = lt_node_get(node, "triangles");
    if (triangles.count == 0) return LT_OK;
    const LtNode in_texture = lt_node_get(node, "verticesUV");
    LtNodeIndex vertices;
    frame->corners = lt_arena_allocate(arena, triangles.count, 3 * sizeof *frame->corners);
    if (!frame->corners ||
        !lt_node_index(in_texture.count > 0 ? in_texture : lt_node_get(node, "vertices"), arena, &vertices)) {
        return LT_OUT_OF_MEMORY;
    }
    for (LtMembers triangle = lt_members(triangles); lt_members_next(&triangle);) {
        if (triangle.node.count != 3) return LT_BAD_DATA;
        for (LtMembers corner = lt_members(triangle.node); lt_members_next(&corner);) {
            int vertex = -1;
            LtPoint point;
            if (!lt_node_to_int(corner.node, 0, (int)vertices.count - 1, &vertex) || vertex < 0 ||
                !read_point(lt_node_at(vertices, (size_t)vertex), &point)) {
                return LT_BAD_DATA;
            }
            frame->corners[frame->corner_count++] = within_source(frame, point, in_texture.count > 0);
        }
    }
    return LT_OK;
}

static LtStatus read_image(LtNode name, LtNode frames, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    for (LtMembers each = lt_members(frames); lt_members_next(&each); sheet->frame_count++) {
        LtJsonFrame *frame = &sheet->frames[sheet->frame_count];
        frame->image = (int)sheet->image_count;
        const char *wrong = read_frame(each.node, frame);
        const LtStatus status = wrong ? LT_BAD_DATA : read_polygon(each.node, arena, frame);
        if (status == LT_OUT_OF_MEMORY) return lt_fail_memory(error);
        if (status == LT_OK) continue;
        return lt_fail(error, LT_BAD_DATA,
                       "frame %zu ('%s'): \"%s\" is missing or is not as exporters write it, with plain numbers or "
                       "true and false; export the sheet again",
                       sheet->frame_count, frame->name, wrong ? wrong : "triangles");
    }
    sheet->images[sheet->image_count++] = name.text;
    return LT_OK;
}

/* TexturePacker's format for Phaser 3 has a list of "textures", each with its own "image" and "frames". */
static LtStatus read_frames(LtNode root, size_t most, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    const LtNode frames = lt_node_get(root, "frames");
    const LtNode textures = frames.count > 0 ? (LtNode){.kind = LT_NODE_ABSENT} : lt_node_get(root, "textures");
    size_t count = frames.count;
    for (LtMembers each = lt_members(textures); lt_members_next(&each);)
        count += lt_node_get(each.node, "frames").count;
    if (count == 0) {
        return lt_fail(error, LT_BAD_DATA,
                       "the JSON has no \"frames\"; export it from Aseprite or TexturePacker as a JSON array or hash");
    }
    if (count > most) {
        return lt_fail(error, LT_TOO_LARGE, "the sheet has %zu frames, and the limit is %zu; raise limits.frames",
                       count, most);
    }
    sheet->frames = lt_arena_allocate(arena, count, sizeof *sheet->frames);
    sheet->images = lt_arena_allocate(arena, LT_MAX(textures.count, 1), sizeof *sheet->images);
    if (!sheet->frames || !sheet->images) return lt_fail_memory(error);
    if (frames.count > 0)
        return read_image(lt_node_get(lt_node_get(root, "meta"), "image"), frames, arena, sheet, error);
    for (LtMembers each = lt_members(textures); lt_members_next(&each);) {
        LT_TRY(read_image(lt_node_get(each.node, "image"), lt_node_get(each.node, "frames"), arena, sheet, error));
    }
    return LT_OK;
}

/* Aseprite writes the number in quotes. */
static bool read_repeats(LtNode node, int *repeats) {
    LtNode number = node;
    const LtBytes text = {(const unsigned char *)node.text, strlen(node.text)};
    if (lt_word_to_number(text, &number.number)) number.kind = LT_NODE_NUMBER;
    return lt_node_to_int(number, 0, INT_MAX, repeats);
}

static LtStatus read_tag(LtNode tag, LtJsonClip *clip, LtError *error) {
    clip->name = lt_node_get(tag, "name").text;
    int last = -1;
    clip->first = -1;
    if (!lt_node_to_int(lt_node_get(tag, "from"), INT_MIN, INT_MAX, &clip->first) ||
        !lt_node_to_int(lt_node_get(tag, "to"), INT_MIN, INT_MAX - 1, &last)) {
        return lt_fail(error, LT_BAD_DATA, "tag '%s': \"from\" and \"to\" must be whole numbers", clip->name);
    }
    if (clip->first < 0 || last < clip->first) {
        return lt_fail(error, LT_BAD_DATA,
                       "tag '%s' runs from frame %d to %d, but \"from\" must lie between 0 and \"to\"; export the "
                       "sheet again",
                       clip->name, clip->first, last);
    }
    clip->count = last - clip->first + 1;

    const LtNode direction = lt_node_get(tag, "direction");
    if (direction.kind != LT_NODE_ABSENT) {
        clip->direction = lt_word_index_caseless("forward reverse pingpong pingpong_reverse", direction.text);
    }
    if (clip->direction < 0) {
        return lt_fail(error, LT_BAD_DATA,
                       "tag '%s': the direction '%s' is not forward, reverse, pingpong or pingpong_reverse", clip->name,
                       direction.text);
    }
    if (read_repeats(lt_node_get(tag, "repeat"), &clip->repeats)) return LT_OK;
    return lt_fail(error, LT_BAD_DATA, "tag '%s': \"repeat\" must be a whole number, such as \"3\"", clip->name);
}

static bool is_list_of_strings(LtNode node) {
    for (LtMembers each = lt_members(node); lt_members_next(&each);) {
        if (each.node.kind != LT_NODE_STRING) return false;
    }
    return node.kind == LT_NODE_ARRAY || node.kind == LT_NODE_ABSENT;
}

/* NULL if memory ran out. */
static const char **list_strings(LtNode list, LtArena *arena) {
    const char **strings = lt_arena_allocate(arena, list.count, sizeof *strings);
    for (LtMembers each = lt_members(list); strings && lt_members_next(&each);) strings[each.position] = each.node.text;
    return strings;
}

static LtStatus read_clips(LtNode tags, LtNode animations, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    sheet->clips = lt_arena_allocate(arena, tags.count + animations.count, sizeof *sheet->clips);
    if (!sheet->clips) return lt_fail_memory(error);
    for (LtMembers each = lt_members(tags); lt_members_next(&each);) {
        LT_TRY(read_tag(each.node, &sheet->clips[sheet->clip_count++], error));
    }
    LT_TRY(lt_sheet_place_tags(sheet, arena, error));
    for (LtMembers each = lt_members(animations); lt_members_next(&each);) {
        const LtNode names = each.node;
        if (!is_list_of_strings(names)) {
            return lt_fail(error, LT_BAD_DATA, "animation '%s' must be a list of frame names", names.key);
        }
        if (names.count == 0) continue;
        const LtJsonClip clip = {
            .name = names.key, .count = (int)names.count, .frame_names = list_strings(names, arena)};
        if (!clip.frame_names) return lt_fail_memory(error);
        sheet->clips[sheet->clip_count++] = clip;
    }
    return LT_OK;
}

static LtStatus read_slices(LtNode slices, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    size_t total = 0;
    for (LtMembers each = lt_members(slices); lt_members_next(&each);) total += lt_node_get(each.node, "keys").count;
    sheet->slices = lt_arena_allocate(arena, total, sizeof *sheet->slices);
    if (!sheet->slices) return lt_fail_memory(error);
    for (LtMembers each = lt_members(slices); lt_members_next(&each);) {
        const char *name = lt_node_get(each.node, "name").text;
        for (LtMembers keys = lt_members(lt_node_get(each.node, "keys")); lt_members_next(&keys);) {
            const LtNode key = keys.node;
            const LtNode bounds = lt_node_get(key, "bounds");
            LtJsonSlice *slice = &sheet->slices[sheet->slice_count++];
            slice->name = name;
            if (bounds.kind != LT_NODE_ABSENT && read_box(bounds, "xywh", &slice->bounds) &&
                lt_node_to_int(lt_node_get(key, "frame"), 0, INT_MAX, &slice->frame) &&
                read_box(lt_node_get(key, "center"), "xywh", &slice->center) &&
                read_box(lt_node_get(key, "pivot"), "xy", &slice->pivot)) {
                continue;
            }
            return lt_fail(error, LT_BAD_DATA,
                           "slice '%s' has a key whose frame, bounds, center or pivot is not made of plain numbers; "
                           "export the sheet again",
                           slice->name);
        }
    }
    return LT_OK;
}

static LtStatus read_sheet(LtNode root, size_t most_frames, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    const LtNode meta = lt_node_get(root, "meta");
    const LtNode related = lt_node_get(meta, "related_multi_packs");
    if (!is_list_of_strings(related)) {
        return lt_fail(error, LT_BAD_DATA, "\"related_multi_packs\" must be a list of file names");
    }
    sheet->related = list_strings(related, arena);
    if (!sheet->related) return lt_fail_memory(error);
    sheet->related_count = related.count;
    LT_TRY(read_frames(root, most_frames, arena, sheet, error));
    LT_TRY(read_slices(lt_node_get(meta, "slices"), arena, sheet, error));
    return read_clips(lt_node_get(meta, "frameTags"), lt_node_get(root, "animations"), arena, sheet, error);
}

LtStatus lt_sheet_json_parse(LtBytes text, size_t most_frames, LtArena *arena, LtJsonSheet *sheet, LtError *error) {
    *sheet = (LtJsonSheet){0};
    most_frames = LT_MIN(most_frames, (size_t)INT_MAX / VALUES_PER_FRAME / 2);
    LtJsonDocument json;
    LT_TRY(lt_json_read(text, most_frames * VALUES_PER_FRAME + OTHER_VALUES, arena, &json, error));
    const LtStatus status = read_sheet(json.root, most_frames, arena, sheet, error);
    lt_json_document_free(&json);
    return status;
}

/* One frame with a size is enough, so that a sheet with a mistake in it is still a sheet. */
static bool has_frames(LtNode holder) {
    for (LtMembers each = lt_members(lt_node_get(holder, "frames")); lt_members_next(&each);) {
        const LtNode source = lt_node_get(each.node, "frame");
        if (lt_node_get(source, "w").kind != LT_NODE_ABSENT || lt_node_get(source, "h").kind != LT_NODE_ABSENT)
            return true;
    }
    return false;
}

static bool is_sheet(LtNode root) {
    for (LtMembers each = lt_members(lt_node_get(root, "textures")); lt_members_next(&each);) {
        if (has_frames(each.node)) return true;
    }
    const char *app = lt_node_get(lt_node_get(root, "meta"), "app").text;
    return has_frames(root) || strstr(app, "aseprite.org") || strstr(app, "texturepacker");
}

bool lt_sheet_json_is_other(LtBytes text, const LtAllocator *allocator) {
    LtArena arena = {.allocator = allocator};
    LtJsonDocument json;
    LtError error;
    const bool is_other =
        lt_json_read(text, MOST_PROBED_VALUES, &arena, &json, &error) == LT_OK && !is_sheet(json.root);
    lt_json_document_free(&json);
    lt_arena_free(&arena);
    return is_other;
}
