#include "types/tilemap/parse/levels.h"

#include <stdio.h>
#include <string.h>

bool lt_is_ldtk_project(LtNode root) {
    return lt_node_get(root, "defs").kind == LT_NODE_OBJECT && lt_node_get(root, "jsonVersion").kind == LT_NODE_STRING;
}

LtLevels lt_levels(LtNode project) {
    return (LtLevels){.world = project,
                      .world_name = "",
                      .worlds = lt_members(lt_node_get(project, "worlds")),
                      .levels = lt_members(lt_node_get(project, "levels"))};
}

bool lt_levels_next(LtLevels *each) {
    while (!lt_members_next(&each->levels)) {
        if (!lt_members_next(&each->worlds)) return false;
        each->world = each->worlds.node;
        each->world_name = lt_node_get(each->world, "identifier").text;
        each->levels = lt_members(lt_node_get(each->world, "levels"));
    }
    each->level = each->levels.node;
    each->name = lt_node_get(each->level, "identifier").text;
    return true;
}

static bool can_be_option(const char *word) {
    enum { LONGEST = 200 };
    size_t length = 0;
    while (length <= LONGEST && word[length] && !strchr("&=?/\\", word[length])) length++;
    return length > 0 && length <= LONGEST && !word[length];
}

bool lt_level_name(const LtLevels *each, LtLevelName *name) {
    const bool has_world = each->worlds.count > 1 && can_be_option(each->world_name);
    const char *world = has_world ? each->world_name : "";
    if (!can_be_option(each->name)) return false;
    snprintf(name->options, sizeof name->options, "level=%s%s%s", each->name, has_world ? "&world=" : "", world);
    snprintf(name->label, sizeof name->label, "%s%s%s", world, has_world ? "_" : "", each->name);
    return true;
}
