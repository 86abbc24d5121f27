#include "translations.h"

static bool add_file(Translations *translations, TranslationFile file, LtVfsFile *opened) {
    unsigned char *bytes = lt_allocate(NULL, opened->size + 1);
    if (!bytes) return false;
    LtError error;
    bool fine = true;
    if (lt_vfs_read(opened, 0, bytes, opened->size, &error) == LT_OK) {
        file.mount = opened->mount;
        fine = lt_po_parse((LtBytes){bytes, opened->size}, NULL, &file.po, &error) == LT_OK &&
               LT_PUSH(NULL, &translations->files, file);
        if (!fine) lt_po_free(&file.po);
    }
    lt_free(NULL, bytes);
    return fine;
}

LtStatus lt_translations_read(LtVfs *vfs, Translations *translations, LtError *error) {
    LT_TRY(lt_vfs_glob(vfs, LT_LANGUAGES_FOLDER "/*", &translations->paths, error));
    bool fine = true;
    for (size_t i = 0; fine && i < translations->paths.list.count; i++) {
        TranslationFile file = {.path = translations->paths.list.items[i]};
        /* A template is often kept out of packs, and counts all the same. */
        const bool is_language =
            lt_tag_of_translations(file.path, &file.tag) && lt_vfs_settings(vfs, file.path).ignore != LT_ON;
        if (!is_language && !lt_is_template_of_translations(file.path)) continue;
        LtVfsLayers layers;
        LtError unread;
        lt_vfs_open_layers(vfs, file.path, &layers, &unread);
        for (size_t at = 0; fine && at < layers.files.count; at++)
            fine = add_file(translations, file, &layers.files.items[at]);
        lt_vfs_close_layers(vfs, &layers);
    }
    return fine ? LT_OK : lt_fail_memory(error);
}

void lt_translations_free(Translations *translations) {
    for (size_t i = 0; i < translations->files.count; i++) lt_po_free(&translations->files.items[i].po);
    lt_free(NULL, translations->files.items);
    lt_paths_free(&translations->paths);
    *translations = (Translations){0};
}
