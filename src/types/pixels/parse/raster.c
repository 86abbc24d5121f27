#include "types/pixels/parse/raster.h"

#include "base/memory.h"
#include "types/pixels/parse/image_faults.h"

LtStatus lt_raster_start(LtRaster *raster, uint64_t width, uint64_t height, LtError *error) {
    LT_TRY(lt_image_check_size(width, height, raster->limits, error));
    raster->width = (size_t)width;
    raster->height = (size_t)height;
    raster->pixels = lt_allocate_zeroed(raster->allocator, raster->width * raster->height, 4);
    return raster->pixels ? LT_OK : lt_fail_memory(error);
}
