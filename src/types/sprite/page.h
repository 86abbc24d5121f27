/* A page of an atlas. It loads in bands of rows, so that all workers share it, the GPU takes one band while the next is
 * decoded, and no copy of the whole page is ever in memory. That takes three types of asset:
 *
 *   page  ->  each band  ->  the texture, which is empty until the bands have filled it
 */
#ifndef LT_TYPES_SPRITE_PAGE_H
#define LT_TYPES_SPRITE_PAGE_H

#include "types/gl/texture_load.h"

/* For `prepare`. */
LtStatus lt_page_add_types(LtStore *store);

/* For `decode`: makes the page at that path a dependency. Its value is a Texture2D. */
void lt_page_need(LtLoad *load, const char *path, const LtTextureOptions *options);

#endif
