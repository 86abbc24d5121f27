/* Whose rules count for a path. The root's cover every file, and a later mount's only its own. */
#include "vfs/lookup.h"

static bool has_rule_for(const LtVfs *vfs, const LtMount *mount, const char *path) {
    const char *inside = mount->config.rule_count > 0 ? lt_path_within(path, mount->at) : NULL;
    LtTag tag;
    const char *beneath = inside ? lt_tag_of_file(inside, &tag) : NULL;
    bool has_rule = beneath && lt_config_covers(&mount->config, beneath);
    LtCandidates each;
    lt_candidates_start(&each, &vfs->overlay, inside);
    while (!has_rule && lt_candidates_next(&each)) has_rule = lt_config_covers(&mount->config, each.path);
    return has_rule;
}

/* The later mount whose rules count for a path, or NULL. The disk is asked only if some mount has such a rule. */
static const LtMount *owner_with_rules(const LtVfs *vfs, const char *path) {
    const LtMount *ruling = lt_mount_at(vfs->mounts.last);
    while (ruling && (ruling->is_root || !has_rule_for(vfs, ruling, path))) ruling = lt_mount_at(ruling->link.previous);
    if (!ruling) return NULL;
    uint64_t stamp = 0;
    const LtMount *owner = lt_mount_find(vfs, path, &stamp);
    /* An asset of several files has a path that no mount has. In a mount's own folder it can only be that mount's. */
    if (!owner) return *ruling->at ? ruling : NULL;
    return owner->is_root ? NULL : owner;
}

LtSettings lt_vfs_settings(const LtVfs *vfs, const char *path) {
    LtSettings settings = {0};
    const LtMount *root = lt_mount_root(vfs), *owner = owner_with_rules(vfs, path);
    const char *inside = root ? lt_path_within(path, root->at) : NULL;
    LtCandidates found;
    uint64_t stamp = 0;
    const bool is_translated = vfs->overlay.count > 0 && lt_mount_find_inside(vfs, path, &stamp, &found) && found.salt;
    const char *translated = is_translated ? found.path : NULL;
    if (inside) lt_config_apply(&root->config, inside, translated, &settings);
    if (!owner) return settings;

    /* What a mod ignores is left out of its own listing, and must not hide the file of that name beneath it. */
    const LtSwitchSetting roots_ignore = settings.ignore;
    lt_config_apply(&owner->config, lt_path_within(path, owner->at), translated, &settings);
    if (settings.ignore == LT_ON) settings.ignore = roots_ignore;
    return settings;
}
