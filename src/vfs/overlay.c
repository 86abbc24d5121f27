#include "vfs/overlay.h"

#include "base/hash.h"
#include "base/text.h"
#include "vfs/source.h"

#include <stdio.h>

static void add_folder(LtOverlay *overlay, LtTag name) {
    snprintf(overlay->folders[overlay->count++], sizeof overlay->folders[0], LT_LANGUAGES_FOLDER "/%s", name.text);
}

LtOverlay lt_overlay_of(const LtTag *tag) {
    LtOverlay overlay = {.hash = *tag->text ? lt_hash_string(0, tag->text) : 0};
    const LtFallbacks fallbacks = lt_tag_fallbacks(tag);
    for (size_t i = fallbacks.count; i-- > 0;) {
        const LtTag other_spelling = lt_tag_with_hyphens(&fallbacks.tags[i]);
        add_folder(&overlay, fallbacks.tags[i]);
        if (!lt_text_equal(other_spelling.text, fallbacks.tags[i].text)) add_folder(&overlay, other_spelling);
    }
    return overlay;
}

bool lt_overlay_covers(const char *inside) {
    return !lt_path_within(inside, LT_COOKED_FOLDER) && !lt_path_within(inside, LT_LANGUAGES_FOLDER);
}

void lt_candidates_start(LtCandidates *candidates, const LtOverlay *overlay, const char *inside) {
    candidates->overlay = overlay;
    candidates->beneath = inside;
    candidates->next = inside && overlay->count > 0 && lt_overlay_covers(inside) ? 0 : overlay->count;

    LtTag tag;
    const char *rest = inside ? lt_tag_of_file(inside, &tag) : NULL;
    /* A language's cooked file names another as if it lay at the top itself. */
    if (rest && lt_path_within(rest, LT_COOKED_FOLDER)) candidates->beneath = rest;
    if (!rest || !overlay->follows_path) return;
    candidates->of_path = lt_overlay_of(&tag);
    candidates->overlay = &candidates->of_path;
    candidates->beneath = rest;
    candidates->next = 0;
}

bool lt_candidates_next(LtCandidates *candidates) {
    while (candidates->next < candidates->overlay->count) {
        const char *folder = candidates->overlay->folders[candidates->next++];
        candidates->path = candidates->joined;
        candidates->salt = lt_hash_string(0, folder) | 1;
        if (lt_path_join(folder, candidates->beneath, candidates->joined)) return true;
    }
    candidates->path = candidates->beneath;
    candidates->salt = 0;
    candidates->beneath = NULL;
    return candidates->path != NULL;
}
