/* A store over a scratch folder, for the tests of languages. */
#ifndef TESTING_SPEAKING_H
#define TESTING_SPEAKING_H

#include "support/testing.h"

#include <lantern/language.h>

#define HEADER(plural_forms) \
    "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\nPlural-Forms: " plural_forms "\\n\"\n\n"
#define ENTRY(source, translation) "msgid \"" source "\"\nmsgstr \"" translation "\"\n\n"

extern const char *root;
extern LtStore *store;
extern LtScope *scope;
extern Reports reports;

/* Each test starts with a store on an empty folder. This opens another on the same one. */
void reopen(LtStoreDesc desc);
int run_speaking_tests(const struct CMUnitTest *tests, size_t count);

#endif
