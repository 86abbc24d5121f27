#include "vfs/shipping.h"

#include "base/defaults.h"
#include "base/text.h"
#include "formats/zip.h"
#include "vfs/lookup.h"
#include "vfs/mounts.h"

#include <string.h>

#define LEFT_OUT "a pack leaves this file out, so a release cannot load it: "

static const struct {
    const char *what;
    const char *extensions;
    const char *names;
} private_kinds[] = {
    {"a key or a certificate", "pem key p12 pfx ppk jks keystore gpg kdbx snk mobileprovision provisionprofile",
     "id_rsa id_dsa id_ecdsa id_ed25519"},
    {"a file of secret settings", "env envrc secrets tfvars tfstate",
     "butler_creds credentials credentials.json client_secret.json env.local env.production key.properties "
     "keystore.properties"},
    {"an editor's own file",
     "psd psb xcf kra krz ora clip sai sai2 pdn procreate ai afdesign afphoto afpub sketch pxo pyxel piskel "
     "blend max ma mb c4d ztl zpr hip hiplc hipnc spp sbs skp bbmodel spine tps tiled-session "
     "aup aup3 flp als rpp mmp mmpz cpr ptx sesx xrns mscz bwproject fspro wproj aep prproj kdenlive sfd",
     NULL},
    {"an office document", "doc docx xls xlsx xlsm ppt pptx odt ods odp odg", NULL},
};

bool lt_is_release_pack(const char *path, const LtAllocator *allocator) {
    const LtLimits limits = lt_limits_or_defaults(NULL);
    LtSource *source = NULL;
    LtError error;
    if (lt_zip_source_open(path, LT_RELEASE_FILE, allocator, &limits, &source, &error) != LT_OK) return false;
    const bool is_release = source->kind->stamp(source, LT_RELEASE_FILE) != 0;
    source->kind->destroy(source);
    return is_release;
}

bool lt_mount_is_release(const LtMount *mount) {
    return mount && mount->is_pack && mount->source->kind->stamp(mount->source, LT_RELEASE_FILE) != 0;
}

static bool has_at(LtBytes bytes, size_t offset, const char *text) {
    return offset + strlen(text) <= bytes.size && memcmp(bytes.data + offset, text, strlen(text)) == 0;
}

bool lt_starts_as_pack(LtBytes start) {
    return has_at(start, 0, "PK\3\4") && has_at(start, LT_ZIP_LOCAL_HEADER_SIZE, LT_MANIFEST_FILE);
}

bool lt_mount_is_developers(const LtMount *mount) {
    return (mount->is_root || mount->is_being_made) && mount->is_folder;
}

/* An asset that is made of several files has a path that no mount has. That counts as the root's. */
static bool is_developers_file(LtVfs *vfs, const char *path) {
    uint64_t stamp = 0;
    lt_mounts_begin_lookup(vfs);
    const LtMount *mount = lt_mount_find(vfs, path, &stamp);
    if (!mount) mount = lt_mount_at(vfs->mounts.first);
    const bool is_developers = mount && lt_mount_is_developers(mount);
    lt_mounts_end_lookup(vfs);
    return is_developers;
}

static bool has_sibling(LtVfs *vfs, const char *path, const char *extension) {
    char sibling[LT_NAME_SIZE];
    snprintf(sibling, sizeof sibling, "%.*s%s", (int)(lt_path_extension(path) - path), path, extension);
    return lt_vfs_stamp(vfs, sibling) != 0;
}

static const char *kind_of_name(LtVfs *vfs, const char *path) {
    const char *extension = lt_path_extension(path);
    for (size_t i = 0; i < LT_COUNT(private_kinds); i++) {
        if (lt_word_index_caseless(private_kinds[i].extensions, extension) >= 0 ||
            lt_word_index_caseless(private_kinds[i].names, lt_path_file_name(path)) >= 0) {
            return private_kinds[i].what;
        }
    }
    const bool is_exported = lt_word_index_caseless("aseprite ase", extension) >= 0 &&
                             (has_sibling(vfs, path, "png") || has_sibling(vfs, path, "json"));
    return is_exported ? "the source of an export" : NULL;
}

const char *lt_private_by_name(LtVfs *vfs, const char *path, const LtSettings *settings) {
    const char *what = settings->type ? NULL : kind_of_name(vfs, path);
    return what && is_developers_file(vfs, path) ? what : NULL;
}

/* PEM, OpenSSH and PGP keys all have such a line, also where one is quoted in JSON. */
const char *lt_private_by_content(LtBytes file) {
    if (lt_starts_as_pack(file)) return "a pack itself";
    const LtBytes start = {file.data, LT_MIN(file.size, (size_t)LT_PRIVATE_START_SIZE)};
    for (size_t at = 0; at < start.size; at++) {
        if (start.data[at] != 'P') continue;
        if (has_at(start, at, "PRIVATE KEY-----") || has_at(start, at, "PRIVATE KEY BLOCK-----"))
            return "a file with a private key";
    }
    return NULL;
}

void lt_explain_private(const char *what, LtError *why) {
    lt_fail(why, LT_OK, LEFT_OUT "it is %s; " LT_PRIVATE_ADVICE, what);
}

bool lt_is_left_out(LtVfs *vfs, const char *path, const LtSettings *settings, LtError *why) {
    const char *what = lt_private_by_name(vfs, path, settings);
    if (lt_path_is_junk(path)) {
        lt_fail(why, LT_OK, LEFT_OUT "its name, or a folder's, marks it as hidden, temporary or a backup; rename that");
    } else if (settings->ignore == LT_ON) {
        lt_fail(why, LT_OK, LEFT_OUT "a rule in " LT_CONFIG_FILE " ignores it; change that rule");
    } else if (what) {
        lt_explain_private(what, why);
    } else {
        return false;
    }
    return is_developers_file(vfs, path);
}

static bool is_listed(LtVfs *vfs, const char *path) {
    /* Settings point into a config, which may be replaced as soon as the lookup ends. */
    lt_mounts_begin_lookup(vfs);
    const LtSettings settings = lt_vfs_settings(vfs, path);
    lt_mounts_end_lookup(vfs);
    return settings.ignore != LT_ON && !lt_private_by_name(vfs, path, &(LtSettings){.type = settings.type ? "" : NULL});
}

LtStatus lt_vfs_list(LtVfs *vfs, const char *pattern, LtPaths *paths, LtError *error) {
    LT_TRY(lt_vfs_glob(vfs, pattern, paths, error));
    size_t kept = 0;
    for (size_t i = 0; i < paths->list.count; i++) {
        if (is_listed(vfs, paths->list.items[i])) paths->list.items[kept++] = paths->list.items[i];
    }
    paths->list.count = kept;
    return LT_OK;
}
