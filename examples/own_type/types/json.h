/* What the types share of reading JSON. */
#ifndef GARDEN_JSON_H
#define GARDEN_JSON_H

#include <lantern/type.h>
#include <yyjson.h>

typedef LtStatus ObjectReader(LtLoad *load, yyjson_val *object);

/* Parses the bytes of a file, and calls `read` with its object. A failure is blamed on the mod that the file is from.
 */
LtStatus read_json(LtLoad *load, LtBytes file, ObjectReader *read);

/* NULL if the object has no such string. */
const char *string_in(yyjson_val *object, const char *key);

#endif
