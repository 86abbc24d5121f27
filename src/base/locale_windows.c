#include "base/locale.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

void lt_preferred_languages(char list[LT_PREFERRED_LANGUAGES_SIZE]) {
    /* The tags are ASCII. A zero follows each, and another follows the last. */
    wchar_t tags[LT_PREFERRED_LANGUAGES_SIZE];
    ULONG count = 0, size = LT_PREFERRED_LANGUAGES_SIZE;
    if (!GetUserPreferredUILanguages(MUI_LANGUAGE_NAME, &count, tags, &size) || size < 2) size = 2;
    for (ULONG i = 0; i < size - 2; i++) list[i] = (char)(tags[i] ? tags[i] : L':');
    list[size - 2] = '\0';
}
