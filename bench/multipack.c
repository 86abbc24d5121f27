/* `check` of a TexturePacker multipack, in which each page's JSON names all the others. */
#include "bench.h"

enum { FEW_PAGES = 25, MANY_PAGES = 256, FRAMES_PER_PAGE = 64 };

static void write_page(int page, int page_count) {
    LtBuffer json = {0};
    lt_buffer_append_string(&json, "{\"frames\": {");
    for (int i = 0; i < FRAMES_PER_PAGE; i++) {
        lt_buffer_printf(&json, "%s\"sprite-%d-%d\": {\"frame\": {\"x\": %d, \"y\": %d, \"w\": 8, \"h\": 8}}",
                         i > 0 ? ",\n" : "", page, i, i % 8 * 8, i / 8 * 8);
    }
    lt_buffer_printf(&json, "},\n\"meta\": {\"image\": \"page-%d.png\", \"related_multi_packs\": [", page);
    for (int i = 1; i < page_count; i++) {
        lt_buffer_printf(&json, "%s\"page-%d.json\"", i > 1 ? ", " : "", (page + i) % page_count);
    }
    lt_buffer_append_string(&json, "]}}\n");
    save(text("multipack-%d/page-%d.json", page_count, page), lt_buffer_bytes(&json));
    save_png(text("multipack-%d/page-%d.png", page_count, page), GenImageColor(64, 64, RED));
    lt_buffer_free(&json);
}

static void write_multipacks(void) {
    for (int page = 0; page < FEW_PAGES; page++) write_page(page, FEW_PAGES);
    for (int page = 0; page < MANY_PAGES; page++) write_page(page, MANY_PAGES);
}

static Figures check(const char *folder) {
    const double start = lt_clock_ms();
    shell("'%s' check %s", TOOL, folder);
    return (Figures){{lt_clock_ms() - start}};
}

static void report(const Figures *medians) {
    print_growth("`check` of a multipack, of 25 pages and of 256", "ms", medians[0].of[0], medians[1].of[0], 1);
}

const Benchmark multipack_benchmark = {
    .name = "multipack",
    .table = GROWTH,
    .prepare = write_multipacks,
    .trials = {{check, "multipack-25"}, {check, "multipack-256"}},
    .report = report,
};
