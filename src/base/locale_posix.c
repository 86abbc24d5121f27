#include "base/locale.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__EMSCRIPTEN__)
#include <emscripten.h>

/* clang-format off */
EM_JS_DEPS(lt_locale, "$stringToUTF8")

EM_JS(void, lt_js_languages, (char *list, size_t capacity), {
    stringToUTF8((globalThis.navigator?.languages ?? []).join(":"), list, capacity);
})
/* clang-format on */

void lt_preferred_languages(char list[LT_PREFERRED_LANGUAGES_SIZE]) {
    lt_js_languages(list, LT_PREFERRED_LANGUAGES_SIZE);
}

#elif defined(__APPLE__)
#include <dlfcn.h>

typedef const struct CoreObject *CoreObject;

typedef struct CoreFoundation {
    CoreObject (*copy_languages)(void);
    long (*count)(CoreObject array);
    CoreObject (*item)(CoreObject array, long index);
    unsigned char (*get_text)(CoreObject string, char *text, long capacity, uint32_t encoding);
    void (*release)(CoreObject object);
} CoreFoundation;

static bool find_call(void *library, const char *name, void *call) {
    void *address = dlsym(library, name);
    memcpy(call, &address, sizeof address);
    return address != NULL;
}

/* An app that is started from the Finder has no LANG. The framework is opened here, so that no game has to link it. */
void lt_preferred_languages(char list[LT_PREFERRED_LANGUAGES_SIZE]) {
    enum { UTF8 = 0x08000100 };
    void *library = dlopen("/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation", RTLD_LAZY);
    CoreFoundation core = {0};
    const bool is_open = library && find_call(library, "CFLocaleCopyPreferredLanguages", &core.copy_languages) &&
                         find_call(library, "CFArrayGetCount", &core.count) &&
                         find_call(library, "CFArrayGetValueAtIndex", &core.item) &&
                         find_call(library, "CFStringGetCString", &core.get_text) &&
                         find_call(library, "CFRelease", &core.release);
    const CoreObject languages = is_open ? core.copy_languages() : NULL;
    list[0] = '\0';
    for (long i = 0; languages && i < core.count(languages); i++) {
        char tag[64];
        const size_t used = strlen(list);
        if (!core.get_text(core.item(languages, i), tag, sizeof tag, UTF8)) continue;
        snprintf(list + used, LT_PREFERRED_LANGUAGES_SIZE - used, "%s:", tag);
    }
    if (languages) core.release(languages);
}

#else

/* In gettext's order. LANGUAGE counts only if a locale other than C has been chosen. */
void lt_preferred_languages(char list[LT_PREFERRED_LANGUAGES_SIZE]) {
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    const char *locale = NULL, *languages = getenv("LANGUAGE");
    for (size_t i = 0; i < LT_COUNT(variables) && (!locale || !*locale); i++) locale = getenv(variables[i]);
    if (!locale || !*locale || lt_word_index("C POSIX", locale) >= 0) {
        list[0] = '\0';
    } else {
        snprintf(list, LT_PREFERRED_LANGUAGES_SIZE, "%s:%s", languages ? languages : "", locale);
    }
}

#endif
