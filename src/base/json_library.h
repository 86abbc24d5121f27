/* yyjson, for the JSON reader and writer alone. */
#ifndef LT_BASE_JSON_LIBRARY_H
#define LT_BASE_JSON_LIBRARY_H

#include <lantern/base.h>

#include <yyjson.h>

/* `allocator` may be NULL, and must outlive what is made with the result. */
yyjson_alc lt_yyjson_allocator(const LtAllocator *allocator);

#endif
