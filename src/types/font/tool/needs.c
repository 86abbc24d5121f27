#include "types/font/tool/needs.h"

#include "base/text.h"
#include "base/unicode.h"
#include "formats/language_tag.h"
#include "formats/po.h"
#include "types/font/work.h"
#include "types/loading.h"

#include <stdio.h>
#include <string.h>

/* A font in one language's folder draws no other language. */
static bool may_draw(const LtLoad *load, const LtTag *language) {
    LtTag own;
    if (!lt_tag_of_file(lt_load_path(load), &own)) return true;
    const size_t length = strcspn(own.text, "_@");
    return strcspn(language->text, "_@") == length && memcmp(own.text, language->text, length) == 0;
}

static LtStatus add_entries(LtLoad *load, LtBytes file, bool with_translations, LtBuffer *text) {
    LtPo po;
    LtError error;
    const LtStatus status = lt_po_parse(file, lt_allocator_of(load), &po, &error);
    for (size_t i = 0; i < po.entries.count; i++) {
        const LtPoEntry *entry = &po.entries.items[i];
        lt_buffer_append_string(text, entry->source);
        if (entry->source_plural) lt_buffer_append_string(text, entry->source_plural);
        for (size_t form = 0; with_translations && lt_po_entry_is_used(entry) && form < entry->form_count; form++) {
            lt_buffer_append_string(text, entry->forms[form]);
        }
    }
    lt_po_free(&po);
    return lt_pass_on(load, NULL, status, &error);
}

static LtStatus add_translations(LtLoad *load, LtBuffer *text) {
    const char *const *paths = NULL;
    size_t path_count = 0;
    LT_TRY(lt_load_list(load, LT_LANGUAGES_FOLDER "/*", &paths, &path_count));
    for (size_t i = 0; i < path_count; i++) {
        LtTag tag;
        const bool is_language = lt_tag_of_translations(paths[i], &tag);
        if (!is_language && !lt_is_template_of_translations(paths[i])) continue;
        const LtBytes *layers = NULL;
        size_t count = 0;
        LT_TRY(lt_load_read_layers(load, paths[i], &layers, &count));
        for (size_t layer = 0; layer < count; layer++) {
            LT_TRY(add_entries(load, layers[layer], is_language && may_draw(load, &tag), text));
            lt_load_drop(load, layers[layer]);
        }
    }
    return LT_OK;
}

/* Each language may have its own version of the file that chars_from names. */
static LtStatus add_translated_texts(LtLoad *load, const char *path, LtBuffer *text) {
    char pattern[LT_NAME_SIZE];
    if (!lt_path_join(LT_LANGUAGES_FOLDER "/*", path, pattern)) return LT_OK;
    const char *const *paths = NULL;
    size_t count = 0;
    LT_TRY(lt_load_list(load, pattern, &paths, &count));
    for (size_t i = 0; i < count; i++) {
        LtTag tag;
        LtBytes version;
        if (!lt_tag_of_file(paths[i], &tag) || !may_draw(load, &tag)) continue;
        LT_TRY(lt_load_read_text(load, paths[i], &version));
        if (!lt_utf8_is_valid(version))
            return lt_load_fail(load, LT_BAD_DATA, "'%s' is not UTF-8; save it as that", paths[i]);
        lt_buffer_append(text, version.data, version.size);
    }
    return LT_OK;
}

static LtStatus gather(LtLoad *load, LtBuffer *text) {
    const LtFontWork *work = lt_load_work(load);
    for (size_t i = 0; i < work->charset.count; i++) {
        const uint32_t codepoint = (uint32_t)work->charset.codepoints[i];
        if (lt_unicode_is_character(codepoint)) lt_utf8_append(text, codepoint);
    }
    const char *text_path = lt_load_option(load, "chars_from");
    if (text_path) LT_TRY(add_translated_texts(load, text_path, text));
    LT_TRY(add_translations(load, text));
    return text->failed ? lt_fail_for_memory(load) : LT_OK;
}

LtStatus lt_font_find_needs(LtLoad *load, LtCharset *needs) {
    *needs = (LtCharset){0};
    LtBuffer text = {0};
    LtError error;
    LtStatus status = gather(load, &text);
    if (status == LT_OK) {
        status = lt_charset_make("32", lt_buffer_bytes(&text), SIZE_MAX, lt_allocator_of(load), needs, &error);
        lt_pass_on(load, NULL, status, &error);
    }
    lt_buffer_free(&text);
    return status;
}
