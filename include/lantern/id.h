/* Ids: how code names an asset. An id points to a constant record, either one that `lantern gen` wrote or one that a
 * store made from a name. NULL is no asset. */
#ifndef LANTERN_ID_H
#define LANTERN_ID_H

#include "base.h"

enum {
    LT_ASSET_LAZY = 1, /* never preloaded */
    LT_ASSET_GROUP = 2 /* the record is the start of an LtGroup */
};

/* What all ids have in common. Only the generator and the store make these. */
typedef struct LtAsset {
    uint32_t index;     /* a small number, for quick look-up; not stable between builds */
    uint32_t flags;     /* LT_ASSET_... */
    uint64_t hash;      /* of type and name; the same in every build */
    const char *type;   /* "texture" */
    const char *name;   /* "ui/title.ttf?size=96" */
    const char *symbol; /* "FONT_UI_TITLE_96", or NULL if the id was made at run time */
    /* Gives a store the asset's type, if that is one which a game links only when it names it. Otherwise NULL. */
    LtStatus (*add_type)(LtStore *store);
} LtAsset;

/* Declares LtNounAsset and LtNounId, so that the compiler tells one type's ids from another's. */
#define LT_DECLARE_ID(Noun)          \
    typedef struct Lt##Noun##Asset { \
        LtAsset asset;               \
    } Lt##Noun##Asset;               \
    typedef const Lt##Noun##Asset *Lt##Noun##Id

LT_DECLARE_ID(Texture);
LT_DECLARE_ID(Image);
LT_DECLARE_ID(Cubemap);
LT_DECLARE_ID(Font);
LT_DECLARE_ID(Sound);
LT_DECLARE_ID(Wave);
LT_DECLARE_ID(Music);
LT_DECLARE_ID(Shader);
LT_DECLARE_ID(Model);
LT_DECLARE_ID(Sheet);
LT_DECLARE_ID(Data);

/* Several assets under one id, from the [groups] table of lantern.toml. lt_acquire and lt_release take it. */
typedef struct LtGroup {
    LtAsset asset;
    const LtAsset *const *members;
    size_t count;
} LtGroup;

/* What the build found for one scene. */
typedef struct LtCatalogScene {
    const char *name;
    const char *parent; /* the parent scene's name, or NULL */
    const LtAsset *const *assets;
    size_t asset_count;
    const char *const *next; /* the names of the scenes that its code can switch to or push */
    size_t next_count;
} LtCatalogScene;

/* Everything that `lantern gen` knows: `assets_catalog` in the generated assets.h. */
typedef struct LtCatalog {
    const LtAsset *const *assets;
    size_t asset_count;
    const LtCatalogScene *scenes;
    size_t scene_count;
    const LtAsset *const *game_assets; /* the assets that `main` uses, directly or through other functions */
    size_t game_asset_count;
    const char *root; /* the assets folder's own name, such as "assets"; NULL if it has none */
    /* Runs when a store is created, to prepare it for the calls that the game's code makes. May be NULL. */
    LtStatus (*prepare)(LtStore *store);
} LtCatalog;

/* LT_ASSET(id) is any id as a `const LtAsset *`; anything else fails to compile.
 * LT_ONLY(Type, id) is the id if it has that type. Otherwise it fails to compile, where C alone would only warn. */
#ifdef __cplusplus
extern "C++" {
constexpr const LtAsset *lt_as_asset(const LtAsset *id) {
    return id;
}
template <class Record> constexpr auto lt_as_asset(const Record *id) -> decltype(&id->asset) {
    return id ? &id->asset : nullptr;
}
}
#define LT_ASSET(id) lt_as_asset(id)
#define LT_ONLY(Type, id) (id)
#else
/* clang-format off */
#define LT_RECORD_OF(id) \
    _Generic((id), const LtAsset *: (LtDataId)0, LtAsset *: (LtDataId)0, void *: (LtDataId)0, default: (id))
#define LT_ASSET(id) _Generic(LT_RECORD_OF(id)->asset, LtAsset: (const LtAsset *)(id))
#define LT_ONLY(Type, id) _Generic((id), Type: (id)) /* NOLINT(bugprone-macro-parentheses): a type */
/* clang-format on */
#endif

/* Returns the id for a name, such as "ui/title.ttf?size=96", as an asset of the given type. Every spelling of a name
 * gives the same pointer. If the store has the catalog, that pointer is the generated id. This call loads nothing, so a
 * bad name is reported only when the asset is loaded. The id lives as long as the store. Returns NULL only if memory
 * ran out. Main thread. */
LT_API const LtAsset *lt_asset_id(LtStore *store, const char *type, const char *name);

/* Returns the name to write in a save file. lt_asset_id turns that name into this id again. Returns "" for NULL.
 * Any thread. */
LT_API const char *lt_asset_name(const LtAsset *id);
#define lt_asset_name(id) lt_asset_name(LT_ASSET(id))

#endif
