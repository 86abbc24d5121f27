/* A campaign has a pattern, and its levels are the files that match. So a mod or a patch adds a level by adding a file.
 */
#include "json.h"
#include "types.h"

#include <stdio.h>

static LtStatus read_campaign(LtLoad *load, yyjson_val *object) {
    Campaign *campaign = lt_load_value(load);
    const char *pattern = string_in(object, "levels");
    if (!pattern) return lt_load_fail(load, LT_BAD_DATA, "a campaign needs a pattern for its levels");

    const char *const *paths = NULL;
    size_t count = 0;
    const LtStatus status = lt_load_list(load, pattern, &paths, &count);
    if (status != LT_OK) return status;
    if (count == 0 || count > MOST_LEVELS)
        return lt_load_fail(load, LT_BAD_DATA, "it must have from 1 to %d levels", MOST_LEVELS);
    for (size_t i = 0; i < count; i++) snprintf(campaign->levels[i], sizeof campaign->levels[i], "%s", paths[i]);
    campaign->level_count = (int)count;
    return LT_OK;
}

static LtStatus decode(LtLoad *load) {
    LtBytes file;
    const LtStatus status = lt_load_read(load, NULL, &file);
    return status == LT_OK ? read_json(load, file, read_campaign) : status;
}

const LtType campaign_type = {.name = "campaign", .value_size = sizeof(Campaign), .decode = decode};
