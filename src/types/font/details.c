#include "types/font/details.h"

#include "base/hash.h"
#include "base/text.h"
#include "types/loading.h"

#include <stdio.h>
#include <string.h>

typedef struct Fonts {
    LtTable details; /* by the address of the Font */
    const LtType *face_type;
} Fonts;

static void start(LtStore *store, void *state) {
    ((Fonts *)state)->details.allocator = &lt_store_desc(store)->allocator;
}

static void destroy(LtStore *store, void *state) {
    (void)store;
    lt_table_free(&((Fonts *)state)->details);
}

static Fonts *fonts_of(LtStore *store) {
    static const LtService service = {sizeof(Fonts), .start = start, .destroy = destroy};
    return lt_store_service(store, &service);
}

static uint64_t hash_of(const Font *font) {
    return lt_hash_mix(0, (uintptr_t)font);
}

/* One rule often gives all fonts the same fallback, which is one of them. */
static LtStatus add_fallback(LtLoad *load, LtFontDetails *details, const char *written) {
    char path[LT_NAME_SIZE];
    LtError error;
    LT_TRY(lt_pass_on(load, written, lt_path_normalize(written, path, &error), &error));
    if (!*path || lt_text_equal(path, lt_load_path(load))) return LT_OK;
    if (!lt_load_exists(load, path)) {
        lt_load_warn(load, "its fallback '%s' is not found; give its path from the top of the assets", path);
        return LT_OK;
    }
    if (details->face_count == LT_MOST_FACES) {
        return lt_load_fail(load, LT_TOO_LARGE, "a font may have at most %d fallbacks", LT_MOST_FALLBACK_FONTS);
    }
    const char *name = details->face_names[details->face_count++] = lt_arena_duplicate_string(&details->arena, path);
    return name ? LT_OK : lt_fail_for_memory(load);
}

static LtStatus read_fallbacks(LtLoad *load, LtFontDetails *details) {
    for (const char *rest = lt_load_option(load, "fallback"); rest && *rest; rest += *rest == ',') {
        rest += strspn(rest, " ");
        const size_t length = strcspn(rest, ",");
        size_t trimmed = length;
        while (trimmed > 0 && rest[trimmed - 1] == ' ') trimmed--;
        char written[LT_NAME_SIZE];
        snprintf(written, sizeof written, "%.*s", (int)trimmed, rest);
        LT_TRY(add_fallback(load, details, written));
        rest += length;
    }
    return LT_OK;
}

LtStatus lt_font_details_make(LtLoad *load, LtFontDetails **details) {
    *details = lt_load_allocate(load, sizeof **details);
    if (!*details) return LT_OUT_OF_MEMORY;
    **details = (LtFontDetails){.face_count = 1, .arena.allocator = lt_allocator_of(load)};
    return read_fallbacks(load, *details);
}

/* The sizes of one font share a face, as do the fonts that fall back on it. So the name has only those options that
 * the font's own name has. The face takes the others from lantern.toml itself. */
LtStatus lt_font_details_name_own_face(LtLoad *load, LtFontDetails *details) {
    LtName name;
    LtError error;
    LT_TRY(lt_pass_on(load, NULL, lt_name_parse(lt_load_id(load)->name, &name, &error), &error));
    char text[2 * LT_NAME_SIZE];
    snprintf(text, sizeof text, "%s", name.path);
    for (const LtOption *option = name.options; option < name.options + name.option_count; option++) {
        if (lt_word_index(LT_FACE_OPTIONS, option->key) < 0) continue;
        const size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%c%s=%s", strchr(text, '?') ? '&' : '?', option->key, option->value);
    }
    details->face_names[0] = lt_arena_duplicate_string(&details->arena, text);
    return details->face_names[0] ? LT_OK : lt_fail_for_memory(load);
}

LtStatus lt_font_details_finish(LtLoad *load, LtFontDetails *details) {
    if (details->font) return LT_OK;
    Fonts *fonts = fonts_of(lt_load_store(load));
    const Font *font = lt_load_value(load);
    if (!fonts || !lt_table_insert(&fonts->details, &details->link, hash_of(font))) return lt_fail_for_memory(load);
    details->font = font;

    details->has_brought_faces = fonts->face_type != NULL;
    LtStatus status = LT_OK;
    for (size_t i = 0; fonts->face_type && i < details->face_count; i++) {
        if (!details->face_names[i]) continue;
        lt_load_want(load, fonts->face_type, details->face_names[i]);
        status = LT_PENDING;
    }
    return status;
}

void lt_font_details_free(LtStore *store, LtFontDetails *details) {
    if (!details) return;
    const LtAllocator *allocator = details->arena.allocator;
    Fonts *fonts = details->font ? fonts_of(store) : NULL;
    if (fonts) lt_table_remove(&fonts->details, &details->link);
    lt_free(allocator, details->kerning.items);
    lt_arena_free(&details->arena);
    lt_free(allocator, details);
}

LtFontDetails *lt_font_details_of(LtStore *store, const Font *font) {
    const Fonts *fonts = fonts_of(store);
    for (LtTableEntry *link = NULL; fonts && (link = lt_table_find(&fonts->details, hash_of(font), link)) != NULL;) {
        if (LT_OWNER(link, LtFontDetails, link)->font == font) return LT_OWNER(link, LtFontDetails, link);
    }
    return NULL;
}

bool lt_font_bring_faces(LtStore *store, const LtType *face_type) {
    Fonts *fonts = fonts_of(store);
    if (fonts) fonts->face_type = face_type;
    return fonts != NULL;
}
