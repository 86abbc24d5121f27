/* Data: any file, as its bytes. Needs no raylib. Main thread. */
#ifndef LANTERN_DATA_H
#define LANTERN_DATA_H

#include "type.h"

/* The placeholder is empty. Neither pointer is ever NULL. */
typedef struct LtData {
    const unsigned char *bytes; /* the file as it is */
    size_t size;
    const char *text; /* the file as a UTF-8 string with no byte order mark. UTF-16 with a mark is converted */
} LtData;

LT_API const LtType lt_data_type;

LT_API LtDataId lt_data_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API LtData lt_data(LtScope *scope, LtDataId id);           /* the getter; never fails */
LT_API LtData lt_load_data(LtScope *scope, const char *name); /* ready on return */
#define lt_data(scope, id) lt_data(scope, LT_ONLY(LtDataId, id))

#endif
