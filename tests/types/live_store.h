/* A store over a scratch folder, for the tests of fonts, sheets, shaders and models. */
#ifndef TESTING_LIVE_STORE_H
#define TESTING_LIVE_STORE_H

#include "support/window/window.h"

#define LFS_POINTER "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 12345\n"
#define HTML_PAGE "<!DOCTYPE html>\n<html><head><title>Not found</title></head></html>\n"

#define PURE_RED ((Color){255, 0, 0, 255})
#define PURE_GREEN ((Color){0, 255, 0, 255})
#define PURE_BLUE ((Color){0, 0, 255, 255})

typedef struct Live {
    const char *folder;
    LtStore *store;
    LtScope *scope;
    Reports reports;
} Live;

/* Set by open_live, and by the setups below. */
extern Live live;

/* Opens a store on the folder, in place of any that is open. It has the workers of the run, and no warm cache. */
void open_live(const char *folder, LtStoreDesc desc);

/* Runs the tests in one window, with no workers and then with two. Each starts with a store on an empty folder. */
int run_live_tests(const struct CMUnitTest *tests, size_t count);

void put(const char *path, LtBytes bytes);
void put_text(const char *path, const char *text);
void put_utf16(const char *path, const char *ascii);

/* The text with the first `old`, which must be there, replaced. */
const char *replaced(const char *text, const char *old, const char *new_text);

/* Loads the asset, which must fail with this status and a cause that has this part, and be reported. */
void expect_refusal(const LtType *type, const char *name, LtStatus status, const char *part);

/* Empty files, Git LFS pointers and web pages are refused as such. */
void expect_accidents_refused(const LtType *type, const char *extension);

/* Each of the first `longest` lengths of the file is refused. */
void expect_cuts_refused(const LtType *type, LtBytes file, size_t longest);

/* Loads the asset from the live folder again and again, with each allocation failing in turn. */
void fail_each_allocation(const LtType *type, const char *name);

/* Has the store load the asset again, and waits for its new value. */
void reload_now(const LtAsset *id);

int count_gl_textures(void);

#endif
