/* Lays out any bytes, with a font, a fallback, and the style that the first bytes give. */
#include "fuzz.h"
#include "types/font_files.h"

#include <lantern/text.h>

#include <math.h>

static void ignore_report(const LtReport *report, void *user) {
    (void)user;
    if (report->kind != LT_REPORT_WARNING) abort();
}

static LtStore *store;
static LtScope *scope;

static void close_store(void) {
    lt_scope_destroy(scope);
    lt_store_destroy(store);
}

static void open_store(void) {
    const LtBytes latin = make_ttf(32, 126), others = make_ttf(0x5D0, 0x660);
    const LtMemoryFile files[] = {{"a.ttf", latin.data, latin.size}, {"b.ttf", others.data, others.size}};
    store = lt_store_open(NULL, &(LtStoreDesc){.headless = true, .workers = LT_NO_WORKERS, .report = ignore_report});
    lt_mount_memory(store, "fonts", files, LT_COUNT(files), NULL);
    scope = lt_scope_create(store, NULL, "fuzz");
    atexit(close_store);
}

void fuzz_one(LtBytes input) {
    if (input.size < 3) return;
    if (!store) open_store();
    const LtFontId font = lt_font_id(store, "a.ttf?fallback=b.ttf");
    lt_asset_wait(scope, font);
    LtTextStyle style = {.wrap_width = input.data[0], .alignment = (LtTextAlignment)(input.data[1] % 5)};
    char *text = lt_duplicate(NULL, input.data + 3, input.size - 3);
    const Vector2 whole = lt_text_measure(scope, font, text, &style);
    style.byte_count = input.data[2];
    const Vector2 part = lt_text_measure(scope, font, text, &style);
    if (!isfinite(whole.x) || whole.x < 0 || part.y > whole.y) abort();
    lt_free(NULL, text);
    lt_store_update(store);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    add(bytes_of("\x50\x01\x20 a well-known\tFeuer\xC2\xADwerk (שלום 12) مرحبا e\xCC\x81\r\n点亮。\xE2\x80\x8F\xFF"));
}
