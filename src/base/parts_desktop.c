#include "base/parts.h"

LtStatus lt_parts_need(const LtFile *file, uint64_t offset, LtError *error) {
    (void)file;
    (void)offset;
    (void)error;
    return LT_OK;
}

void lt_parts_forbid_waiting(void) {}

LtPart lt_parts_allow_waiting(void) {
    return 0;
}

bool lt_part_has_arrived(LtPart part, bool is_urgent) {
    (void)part;
    (void)is_urgent;
    return true;
}

bool lt_parts_have_scene(const char *name) {
    (void)name;
    return true;
}

bool lt_parts_progress(float *share) {
    *share = 1;
    return false;
}

void lt_parts_reset_progress(void) {}
