#include "language/translator.h"

#include "base/text.h"
#include "formats/conversions.h"
#include "language/catalog.h"
#include "store/client.h"

#include <lantern/language.h>

#include <stdio.h>

typedef struct Translator {
    LtScope *scope;
    const LtAsset *id; /* NULL in the language of the source */
    LtTag tag;         /* that `id` is for */
    bool has_stopped;
} Translator;

static void stop(LtStore *store, void *state) {
    (void)store;
    Translator *translator = state;
    lt_scope_destroy(translator->scope);
    *translator = (Translator){.has_stopped = true};
}

static LtStatus load_language(LtStore *store, Translator *translator, LtTag tag) {
    if (translator->id) lt_release(translator->scope, translator->id);
    translator->id = NULL;
    translator->tag = tag;
    if (!*tag.text) return LT_OK;

    char name[sizeof LT_LANGUAGES_FOLDER + LT_TAG_SIZE];
    snprintf(name, sizeof name, LT_LANGUAGES_FOLDER "/%s", tag.text);
    LT_TRY(lt_store_add_type(store, &lt_translations_type));
    if (!translator->scope) translator->scope = lt_scope_create(store, NULL, "language");
    if (translator->scope) translator->id = lt_asset_id(store, lt_translations_type.name, name);
    if (!translator->id) return LT_OUT_OF_MEMORY;
    if (!lt_store_is_in_callback(store)) return lt_asset_wait(translator->scope, translator->id);
    lt_acquire(translator->scope, translator->id);
    return LT_PENDING;
}

/* The game's settings may have changed the language without a call of lt_language_set. */
static LtStatus follow_language(LtStore *store, Translator **found) {
    static const LtService service = {sizeof(Translator), .stop = stop};
    Translator *translator = *found = lt_store_service(store, &service);
    if (!translator) return LT_OUT_OF_MEMORY;
    const LtTag *tag = &lt_store_language(store)->tag;
    if (translator->has_stopped || lt_text_equal(tag->text, translator->tag.text)) return LT_OK;
    return load_language(store, translator, *tag);
}

LtStatus lt_translator_prepare(LtStore *store) {
    Translator *translator = NULL;
    return follow_language(store, &translator);
}

static const LtTranslation *find(LtStore *store, const char *context, const char *source) {
    Translator *translator = NULL;
    follow_language(store, &translator);
    if (!translator || !translator->id || lt_asset_status(translator->scope, translator->id) != LT_OK) return NULL;
    const LtTranslations *translations = lt_asset_value(translator->scope, &lt_translations_type, translator->id);
    return translations ? lt_translations_find(translations, context, source) : NULL;
}

/* An entry is found by its msgid alone, but its forms were checked against its msgid_plural too. That may be another
 * than the game's, as in a file that is out of date. */
static const char *form_or(const LtTranslation *translation, size_t number, const char *many, const char *source) {
    if (!translation) return source;
    const LtPoEntry *entry = translation->entry;
    const char *form = translation->forms[number < entry->form_count ? number : 0];
    if (!entry->source_plural || lt_text_equal(entry->source_plural, many)) return form;
    const LtConversions taken = lt_conversions_of(form);
    const LtConversions of_one = lt_conversions_of(entry->source), of_many = lt_conversions_of(many);
    return lt_conversions_start(&of_one, &taken) || lt_conversions_start(&of_many, &taken) ? form : source;
}

static bool check_text(const LtStore *store, const char *text, const char *function) {
    return lt_check_store(store, function) && lt_check_argument(store, text, function, "text");
}

const char *lt_translate(LtStore *store, const char *text) {
    if (!check_text(store, text, __func__)) return text ? text : "";
    return form_or(find(store, NULL, text), 0, "", text);
}

const char *lt_translate_in(LtStore *store, const char *context, const char *text) {
    if (!check_text(store, text, __func__)) return text ? text : "";
    return form_or(find(store, context, text), 0, "", text);
}

const char *lt_translate_count(LtStore *store, const char *one, const char *many, unsigned long count) {
    const char *source = count == 1 ? one : many;
    if (!check_text(store, one, __func__) || !check_text(store, many, __func__)) return source ? source : "";
    const LtTranslation *translation = find(store, NULL, one);
    return form_or(translation, translation ? lt_plural_form(translation->plural, count) : 0, many, source);
}
