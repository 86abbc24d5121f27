#include "gen/project.h"

#include "gen/faults.h"
#include "types/list.h"

ExitStatus lt_project_open(Project *project, const char *root, const LtStoreTypes *own_types, Words sources,
                           const LtAllocator *allocator) {
    *project = (Project){0};
    lt_vfs_init(&project->vfs, allocator, NULL);
    project->vfs.types = &lt_built_in_rows;
    LtMount *mount;
    LtError error;
    if (lt_vfs_mount(&project->vfs, root, root, NULL, &mount, &error) != LT_OK) return lt_print_fault(root, &error);
    if (mount->source->warning) lt_print_safely(stderr, "%s: warning: %s\n", root, mount->source->warning);
    if (lt_vfs_read_config(&project->vfs, mount, &error) != LT_OK) return lt_print_config_error(root, &error);
    if (lt_inventory_take(&project->vfs, own_types, "**", &project->inventory, &error) != LT_OK)
        return lt_print_fault(root, &error);
    if (!lt_ids_make(&project->ids, &project->inventory, &mount->config, allocator)) return lt_print_out_of_memory();
    return lt_catalog_make(&project->catalog, &project->ids, sources);
}

void lt_project_close(Project *project) {
    lt_catalog_free(&project->catalog);
    lt_ids_free(&project->ids);
    lt_inventory_free(&project->inventory);
    lt_vfs_destroy(&project->vfs);
}
