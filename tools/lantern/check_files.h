/* What `check` and `pack` find in a folder's files, apart from decoding its assets. Each adds findings to the store,
 * and fails only if the folder cannot be listed or memory runs out. */
#ifndef LANTERN_CHECK_FILES_H
#define LANTERN_CHECK_FILES_H

#include "dry_store.h"

/* Before decoding. Marks the items that their content shows to be private, warns of audio that cannot be played, and
 * finds names that a pack cannot hold. */
LtStatus lt_survey_files(DryStore *dry, LtError *error);

/* After decoding. Names the private files that no asset has read, but for the file `except`, which may be NULL. */
LtStatus lt_name_private_files(DryStore *dry, const char *except, LtError *error);

/* Names what is left out as a backup or a temporary file, unless its original lies beside it. */
LtStatus lt_name_doubtful_junk(DryStore *dry, LtError *error);

/* Names the links that bring files from outside the folder. */
LtStatus lt_name_outside_links(DryStore *dry, LtError *error);

/* After decoding. Compares each entry of a zip or a pack with its checksum, whether an asset has read it or not. */
LtStatus lt_verify_entries(DryStore *dry, LtError *error);

#endif
