/* What is wrong with a game's assets, gathered so that it can be printed in order. */
#ifndef LANTERN_DRY_FINDINGS_H
#define LANTERN_DRY_FINDINGS_H

#include "dry_store.h"

/* The store's `report`. Its user is the DryStore. */
void lt_dry_take_report(const LtReport *report, void *user);

/* Adds a finding of the tool's own. It fails only for memory. */
LtStatus lt_dry_add_finding(DryStore *dry, const char *path, bool is_fault, const char *format, ...) LT_PRINTF(4, 5);

/* Call it once, when all is loaded. It drops what is wrong with a game whatever its mod does, and prints the rest by
 * name, each as "path: cause". Then it warns of the types that could not be run. */
void lt_dry_print_findings(DryStore *dry);

/* What to do about a type that the tool cannot run. */
#define UNKNOWN_TYPE_ADVICE "pass it to lt_tool_main, in a tool of the game's own (see docs/writing-a-type.md)"

#endif
