/* The value of an animation's channel at a time, as glTF's specification defines it. */
#ifndef LT_TYPES_MODEL_CHANNEL_H
#define LT_TYPES_MODEL_CHANNEL_H

#include "types/model/transform.h"

/* Sets the channel's part of the pose. A key up to `rounding` after the time counts as reached. */
void lt_channel_sample(const LtModelChannel *channel, double time, double rounding, Transform *pose);

#endif
