/* The header that Expat's own build would generate. Lantern's copy has no DTDs and no entities. */
#ifndef LANTERN_EXPAT_CONFIG_H
#define LANTERN_EXPAT_CONFIG_H

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BYTEORDER 4321
#else
#define BYTEORDER 1234
#endif

#define XML_GE 0
#define XML_CONTEXT_BYTES 0

/* For the salt of its hash tables. On Windows it finds a source by itself. */
#ifndef _WIN32
#define XML_DEV_URANDOM 1
#endif

#endif
