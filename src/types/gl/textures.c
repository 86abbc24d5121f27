#include "types/gl/textures.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/table.h"
#include "types/gl/borrower.h"

#include <rlgl.h>

typedef struct Record {
    LtTableEntry entry;
    LtLink link;
    unsigned id;
    size_t users;
    const LtAsset *owner; /* NULL for a placeholder */
    LtSampling sampling;
    bool has_warned, was_rewritten;
} Record;

typedef struct Textures {
    LtTable by_id;
    LtList records;
    LtFiltering filtering;
} Textures;

static void start(LtStore *store, void *state) {
    Textures *textures = state;
    textures->by_id.allocator = &lt_store_desc(store)->allocator;
    textures->filtering.anisotropy = 1;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    Textures *textures = state;
    while (textures->records.first) {
        lt_free(textures->by_id.allocator, LT_OWNER(lt_list_take(&textures->records), Record, link));
    }
    lt_table_free(&textures->by_id);
}

static Textures *textures_of(LtStore *store) {
    static const LtService service = {.state_size = sizeof(Textures), .start = start, .destroy = destroy};
    return lt_store_service(store, &service);
}

static const char *name_of(const Record *record) {
    return record->owner ? record->owner->name : "(placeholder)";
}

static Record *find(const Textures *textures, unsigned id) {
    if (!textures) return NULL;
    const uint64_t hash = lt_hash_mix(0, id);
    for (LtTableEntry *entry = NULL; (entry = lt_table_find(&textures->by_id, hash, entry)) != NULL;) {
        Record *record = LT_OWNER(entry, Record, entry);
        if (record->id == id) return record;
    }
    return NULL;
}

/* ---- Sampling ---------------------------------------------------------------------------------------------------- */

/* With `has_calls`, the texture must be bound. */
static void set_parameter(const LtGl *gl, const Record *record, int name, int value) {
    if (gl->has_calls) {
        gl->tex_parameter(lt_sampling_target(record->sampling), (unsigned)name, value);
    } else {
        rlTextureParameters(record->id, name, value);
    }
}

/* What is asked of the texture, or as much of that as the GPU can do. Never LT_FILTER_DEFAULT. */
static LtFiltering choose_filtering(LtStore *store, Record *record, LtFiltering stores) {
    const LtSampling sampling = record->sampling;
    LtFiltering asked = sampling.filter == LT_FILTER_DEFAULT ? stores : (LtFiltering){sampling.filter, 1};
    if (asked.filter == LT_FILTER_DEFAULT) {
        const bool is_smooth = sampling.mipmapped || sampling.cubemap || sampling.smooth;
        asked.filter = is_smooth ? LT_FILTER_TRILINEAR : LT_FILTER_POINT;
    }
    if (!sampling.only_point || asked.filter == LT_FILTER_POINT) return asked;
    if (!record->has_warned) {
        record->has_warned = true;
        lt_store_report(store, LT_REPORT_WARNING, record->owner,
                        "this GPU cannot filter floating-point pixels, so it has point filtering; use filter=point, or "
                        "save the image as PNG");
    }
    return (LtFiltering){LT_FILTER_POINT, 1};
}

static void set_filter(const LtGl *gl, const Record *record, LtFiltering filtering) {
    static const int between_levels[] = {[LT_FILTER_POINT] = RL_TEXTURE_FILTER_MIP_NEAREST,
                                         [LT_FILTER_BILINEAR] = RL_TEXTURE_FILTER_LINEAR_MIP_NEAREST,
                                         [LT_FILTER_TRILINEAR] = RL_TEXTURE_FILTER_MIP_LINEAR};
    const bool sharp = filtering.filter == LT_FILTER_POINT;
    const int within_level = sharp ? RL_TEXTURE_FILTER_NEAREST : RL_TEXTURE_FILTER_LINEAR;
    set_parameter(gl, record, RL_TEXTURE_MAG_FILTER, within_level);
    set_parameter(gl, record, RL_TEXTURE_MIN_FILTER,
                  record->sampling.mipmapped ? between_levels[filtering.filter] : within_level);
    if (gl->most_anisotropy > 1) set_parameter(gl, record, LT_GL_ANISOTROPY, sharp ? 1 : filtering.anisotropy);
}

static void set_sampling(LtStore *store, Record *record, LtFiltering stores, LtWrap wrap) {
    static const int wraps[] = {[LT_WRAP_REPEAT] = RL_TEXTURE_WRAP_REPEAT,
                                [LT_WRAP_CLAMP] = RL_TEXTURE_WRAP_CLAMP,
                                [LT_WRAP_MIRROR] = RL_TEXTURE_WRAP_MIRROR_REPEAT};
    const LtGl *gl = lt_gl(store);
    if (!gl->ready || record->sampling.left_alone) return;
    const LtFiltering filtering = choose_filtering(store, record, stores);
    if (gl->has_calls) lt_gl_bind_for_work(store, lt_sampling_target(record->sampling), record->id);
    set_filter(gl, record, filtering);
    if (wrap != LT_WRAP_AS_IT_IS) {
        set_parameter(gl, record, RL_TEXTURE_WRAP_S, wraps[wrap]);
        set_parameter(gl, record, RL_TEXTURE_WRAP_T,
                      wraps[record->sampling.wrap_down ? record->sampling.wrap_down : wrap]);
    }
}

LtFiltering lt_texture_filtering(LtStore *store) {
    const Textures *textures = textures_of(store);
    return textures ? textures->filtering : (LtFiltering){LT_FILTER_DEFAULT, 1};
}

LtFiltering lt_texture_set_filtering(LtStore *store, LtFilter filter, int anisotropy) {
    Textures *textures = textures_of(store);
    if (!textures) return (LtFiltering){LT_FILTER_DEFAULT, 1};
    if ((unsigned)filter > LT_FILTER_TRILINEAR) {
        lt_store_report(store, LT_REPORT_MISUSE, NULL, "lt_texture_set_filtering: %d is no LtFilter", (int)filter);
        return textures->filtering;
    }
    const LtGl *gl = lt_gl(store);
    textures->filtering = (LtFiltering){filter, LT_MAX(LT_MIN(anisotropy, gl->most_anisotropy), 1)};
    LT_EACH (Record, record, &textures->records, link) {
        if (record->sampling.filter == LT_FILTER_DEFAULT) {
            set_sampling(store, record, textures->filtering, LT_WRAP_AS_IT_IS);
        }
    }
    lt_gl_restore_bindings(store);
    return textures->filtering;
}

/* ---- Owning ------------------------------------------------------------------------------------------------------ */

static Record *insert(Textures *textures, unsigned id) {
    Record *record = lt_allocate_zeroed(textures->by_id.allocator, 1, sizeof *record);
    if (!record || !lt_table_insert(&textures->by_id, &record->entry, lt_hash_mix(0, id))) {
        lt_free(textures->by_id.allocator, record);
        return NULL;
    }
    record->id = id;
    lt_list_append(&textures->records, &record->link);
    return record;
}

bool lt_gl_textures_add(LtStore *store, const LtAsset *owner, unsigned id, LtSampling sampling) {
    Textures *textures = textures_of(store);
    if (!textures) return false;
    Record *record = find(textures, id);
    if (!record) record = insert(textures, id);
    if (!record) return false;
    if (record->users++ == 0) {
        record->owner = owner;
        lt_gl_add_object(store);
        lt_gl_label(store, LT_GL_TEXTURE, id, name_of(record));
    } else {
        record->was_rewritten = true;
        /* A reload that changes nothing here keeps whatever the game has set on the texture since. */
        const LtSampling was = record->sampling;
        const bool same = was.filter == sampling.filter && was.wrap == sampling.wrap &&
                          was.wrap_down == sampling.wrap_down && was.smooth == sampling.smooth &&
                          was.mipmapped == sampling.mipmapped && was.only_point == sampling.only_point;
        if (sampling.left_alone || same) return true;
    }
    record->sampling = sampling;
    set_sampling(store, record, textures->filtering, sampling.wrap);
    return true;
}

bool lt_gl_textures_share(LtStore *store, unsigned id) {
    Record *record = find(textures_of(store), id);
    if (record) record->users++;
    return record != NULL;
}

void lt_gl_textures_remove(LtStore *store, unsigned id) {
    if (id == 0) return;
    Textures *textures = textures_of(store);
    Record *record = find(textures, id);
    if (record && record->users == 1) lt_borrower_ask(store);
    if (record && --record->users > 0) return;
    if (record) {
        lt_table_remove(&textures->by_id, &record->entry);
        lt_list_remove(&textures->records, &record->link);
        lt_free(textures->by_id.allocator, record);
    }
    lt_gl_restore_bindings(store);
    if (record ? lt_gl_drop_object(store) : lt_gl(store)->ready) rlUnloadTexture(id);
}

bool lt_gl_textures_was_rewritten(LtStore *store, unsigned id) {
    const Record *record = find(textures_of(store), id);
    return record && record->was_rewritten;
}

LtSampling lt_gl_textures_sampling(LtStore *store, unsigned id) {
    const Record *record = find(textures_of(store), id);
    return record ? record->sampling : (LtSampling){.left_alone = true};
}

const char *lt_texture_name(LtStore *store, unsigned int gl_id) {
    const Record *record = find(textures_of(store), gl_id);
    return record ? name_of(record) : NULL;
}
