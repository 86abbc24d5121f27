/* The `lantern` command, with this game's types. */
#include "types/types.h"

#include <lantern/tool.h>

int main(int argc, char **argv) {
    const LtType *const types[] = {&campaign_type, &level_type, &enemy_type};
    return lt_tool_main(argc, argv, types, 3);
}
