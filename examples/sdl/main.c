/* lantern::core under SDL2, with no raylib: the game brings its own texture type. */
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <lantern/core.h>

typedef struct Picture {
    SDL_Texture *texture; /* NULL in the placeholder */
    int width, height;
} Picture;

typedef struct Work {
    SDL_Surface *surface;
} Work;

/* A service is state of which each store has one. This one lets the type reach the renderer. */
static const LtService renderer_service = {.state_size = sizeof(SDL_Renderer *)};

static SDL_Renderer **renderer_of(LtStore *store) {
    return lt_store_service(store, &renderer_service);
}

/* On a worker. */
static LtStatus decode(LtLoad *load) {
    Work *work = lt_load_work(load);
    LtBytes file;
    const LtStatus status = lt_load_read(load, NULL, &file);
    if (status != LT_OK) return status;
    work->surface = SDL_LoadBMP_RW(SDL_RWFromConstMem(file.data, (int)file.size), 1);
    if (!work->surface) return lt_load_fail(load, LT_BAD_DATA, "%s; save it as a BMP", SDL_GetError());
    SDL_TLSCleanup(); /* SDL frees its per-thread state only for threads that it started */
    lt_load_set_bytes(load, (size_t)work->surface->w * (size_t)work->surface->h * 4);
    return LT_OK;
}

/* On the main thread, within the frame's budget. */
static LtStatus finish(LtLoad *load) {
    SDL_Surface *surface = ((Work *)lt_load_work(load))->surface;
    SDL_Texture *texture = SDL_CreateTextureFromSurface(*renderer_of(lt_load_store(load)), surface);
    if (!texture) return lt_load_fail(load, LT_UNSUPPORTED, "%s", SDL_GetError());
    *(Picture *)lt_load_value(load) = (Picture){texture, surface->w, surface->h};
    return LT_OK;
}

static void discard(LtLoad *load) {
    SDL_FreeSurface(((Work *)lt_load_work(load))->surface);
}

static void unload(LtLoad *load) {
    const Picture *picture = lt_load_value(load);
    if (picture->texture) SDL_DestroyTexture(picture->texture);
}

static const LtType picture_type = {
    .name = "picture",
    .value_size = sizeof(Picture),
    .work_size = sizeof(Work),
    .decode = decode,
    .finish = finish,
    .discard = discard,
    .unload = unload,
};

int main(void) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(480, 270, 0, &window, &renderer) != 0) {
        SDL_Log("no window: %s", SDL_GetError());
        return 1;
    }
    LtStore *store = lt_store_create(NULL);
    if (!store || !renderer_of(store)) return 1;
    *renderer_of(store) = renderer;
    lt_store_add_type(store, &picture_type);
    lt_mount(store, "assets", NULL);

    LtScope *scope = lt_scope_create(store, NULL, "game");
    const LtAsset *hero = lt_asset_id(store, "picture", "hero.bmp");
    lt_acquire(scope, hero);

    for (SDL_Event event = {0}; event.type != SDL_QUIT; SDL_WaitEventTimeout(&event, 16)) {
        lt_store_update(store);
        const Picture *picture = lt_asset_value(scope, &picture_type, hero);
        SDL_SetRenderDrawColor(renderer, 18, 24, 68, 255);
        SDL_RenderClear(renderer);
        const SDL_Rect box = {192, 70, picture->width, picture->height};
        if (picture->texture) SDL_RenderCopy(renderer, picture->texture, NULL, &box);
        SDL_RenderPresent(renderer);
    }

    lt_scope_destroy(scope);
    lt_store_destroy(store);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
