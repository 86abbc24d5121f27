#include "base/notifier.h"

#include "base/file.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE handle_of(const LtNotifier *notifier) {
    return (HANDLE)notifier->handle; /* NOLINT(performance-no-int-to-ptr): it was a handle */
}

void lt_notifier_listen(LtNotifier *notifier, const char *top, const char *file) {
    (void)file;
    wchar_t wide[LT_SYSTEM_PATH_SIZE];
    if (notifier->is_open || MultiByteToWideChar(CP_UTF8, 0, top, -1, wide, LT_SYSTEM_PATH_SIZE) == 0) return;
    const DWORD changes = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME | FILE_NOTIFY_CHANGE_LAST_WRITE;
    notifier->handle = (intptr_t)FindFirstChangeNotificationW(wide, TRUE, changes);
    notifier->is_open = handle_of(notifier) != INVALID_HANDLE_VALUE;
}

bool lt_notifier_has_news(LtNotifier *notifier) {
    if (!notifier->is_open || WaitForSingleObject(handle_of(notifier), 0) != WAIT_OBJECT_0) return false;
    if (!FindNextChangeNotification(handle_of(notifier))) lt_notifier_close(notifier);
    return true;
}

void lt_notifier_close(LtNotifier *notifier) {
    if (notifier->is_open) FindCloseChangeNotification(handle_of(notifier));
    notifier->is_open = false;
}
