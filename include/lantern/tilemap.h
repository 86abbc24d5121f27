/* Maps from Tiled (TMX and JSON) and from LDtk, as one struct. A game links this type only if it names a map.
 *
 * An LDtk project's name may have the options level=NAME and world=NAME. Without them it is the first level.
 * Every position is in pixels from the top left of the map's picture, with the layer's offset included. No string is
 * NULL, and every pointer lasts while the scope holds the map. The placeholder is a checker with no layers.
 *
 * Getting and drawing a map belong to the main thread. The other calls only read, and suit any thread. */
#ifndef LANTERN_TILEMAP_H
#define LANTERN_TILEMAP_H

#include "type.h"

#include <raylib.h>

LT_DECLARE_ID(Tilemap);

/* ---- Properties -------------------------------------------------------------------------------------------------- */

/* Tiled's custom properties, or LDtk's fields. */
typedef struct LtProperties {
    const struct LtProperty *items;
    int count;
    const struct LtProperties *inherited; /* an object's template, and then its tile; or NULL */
} LtProperties;

/* Each comment says which fields hold the value. */
typedef enum LtPropertyKind {
    LT_PROPERTY_NONE,   /* there is no such property, or its value is null */
    LT_PROPERTY_BOOL,   /* number: 0 or 1 */
    LT_PROPERTY_INT,    /* number */
    LT_PROPERTY_FLOAT,  /* number */
    LT_PROPERTY_STRING, /* text. An enum's value is one of these */
    LT_PROPERTY_COLOR,  /* color */
    LT_PROPERTY_FILE,   /* text: an asset's name, for a call such as lt_load_sound */
    LT_PROPERTY_OBJECT, /* from Tiled, number: an id. From LDtk, text: an iid; and the member "level": its level's */
    LT_PROPERTY_POINT,  /* area: the cell */
    LT_PROPERTY_TILE,   /* text: an image's name; area: a part of that image */
    LT_PROPERTY_CLASS,  /* members */
    LT_PROPERTY_LIST    /* members, which have no names */
} LtPropertyKind;

typedef struct LtProperty {
    const char *name;
    LtPropertyKind kind;
    const char *type_name; /* of a class or an enum */
    const char *text;
    double number;
    Color color;
    Rectangle area;
    LtProperties members;
} LtProperty;

/* Looks among the inherited properties too. If there is none of that name, the kind is LT_PROPERTY_NONE. */
LT_API LtProperty lt_property(LtProperties properties, const char *name);

/* These give the fallback unless there is such a property, and its kind has a number or a text. */
LT_API double lt_property_number(LtProperties properties, const char *name, double fallback);
LT_API const char *lt_property_text(LtProperties properties, const char *name, const char *fallback);

/* ---- What a map holds -------------------------------------------------------------------------------------------- */

typedef enum LtMapShape {
    LT_SHAPE_NONE,      /* there is no such object */
    LT_SHAPE_RECTANGLE, /* each of LDtk's entities is one */
    LT_SHAPE_ELLIPSE,
    LT_SHAPE_CAPSULE,
    LT_SHAPE_POINT,
    LT_SHAPE_POLYGON,
    LT_SHAPE_POLYLINE,
    LT_SHAPE_TEXT,
    LT_SHAPE_TILE /* the only shape that is drawn */
} LtMapShape;

typedef struct LtMapText {
    const char *text, *font_family;
    float size_pixels;
    Color color;
    Vector2 alignment; /* 0 is the left or the top, 0.5 the centre, and 1 the right or the bottom */
    bool justified, wraps, bold, italic, underlined, struck_out, kerned;
} LtMapText;

/* An object from Tiled, an entity from LDtk, or one of a tile's collision shapes. */
typedef struct LtMapObject {
    const char *name, *class_name; /* for an entity, both are its identifier */
    int id;                        /* Tiled's */
    const char *iid;               /* LDtk's */
    int number, layer; /* its place in the map's `objects`, and its layer. Both are -1 in a collision shape */
    LtMapShape shape;
    Vector2 position;      /* the point that the editor places it by, and turns it about */
    Vector2 size;          /* as the editor shows it */
    float rotation;        /* in degrees, clockwise */
    Rectangle bounds;      /* the box around its points */
    const Vector2 *points; /* a polygon's or polyline's; a point's one; or else four corners. They are already turned */
    int point_count;
    bool visible;
    float opacity;
    const LtMapText *text; /* NULL unless the shape is LT_SHAPE_TEXT */
    LtProperties properties;
} LtMapObject;

typedef enum LtLayerKind {
    LT_LAYER_TILES,
    LT_LAYER_INT_GRID, /* it has values, and may have tiles too */
    LT_LAYER_OBJECTS,
    LT_LAYER_IMAGE,
    LT_LAYER_GROUP
} LtLayerKind;

/* A place in a layer's grid, as the editor numbers it. In an infinite map it may be negative. */
typedef struct LtCell {
    int column, row;
} LtCell;

typedef struct LtMapLayer {
    const char *name, *class_name;
    LtLayerKind kind;
    int parent; /* its group, or -1 */
    int end;    /* a group's layers follow it, and stop before this one */
    /* These five include what the layer's groups add. */
    bool visible;
    float opacity;
    Color tint;
    Vector2 offset;   /* where the layer's own (0, 0) lies */
    Vector2 parallax; /* 1 moves with the map, and 0 stays with the camera */
    int tile_width, tile_height;
    LtCell first_cell; /* the cells that may hold something start here */
    int columns, rows;
    const LtMapObject *objects;
    int object_count;
    LtProperties properties; /* an IntGrid layer's are the names of its values */
} LtMapLayer;

/* One level of an LDtk project. */
typedef struct LtMapLevel {
    const char *name, *iid;
    const char *asset_name; /* for lt_load_tilemap */
    Rectangle bounds;       /* in its world */
    int depth;
    const char *direction; /* from the loaded level, if this one touches it: "n", "se" and so on. Otherwise "" */
} LtMapLevel;

typedef enum LtMapOrientation {
    LT_MAP_ORTHOGONAL,
    LT_MAP_ISOMETRIC,
    LT_MAP_STAGGERED,
    LT_MAP_HEXAGONAL,
    LT_MAP_OBLIQUE
} LtMapOrientation;

typedef struct LtTilemap {
    int width_pixels, height_pixels;
    LtMapOrientation orientation;
    int tile_width, tile_height;
    const char *class_name;
    Color background;         /* for ClearBackground; it is not drawn */
    const LtMapLayer *layers; /* in drawing order: the lowest first */
    int layer_count;
    const LtMapObject *objects; /* of all the layers */
    int object_count;
    LtProperties properties;
    const LtMapLevel *levels; /* all in the LDtk project; none for Tiled */
    int level_count;
    int level;                    /* which of those this is */
    const struct LtMapBody *body; /* private */
} LtTilemap;

/* Its value starts with an LtTilemap. */
LT_API const LtType lt_tilemap_type;

LT_API LtTilemapId lt_tilemap_id(LtStore *store, const char *name); /* name to id; loads nothing */
LT_API LtTilemap lt_tilemap(LtScope *scope, LtTilemapId id);        /* the getter; never fails */
LT_API LtTilemap lt_load_tilemap(LtScope *scope, const char *name); /* ready on return */
#define lt_tilemap(scope, id) lt_tilemap(scope, LT_ONLY(LtTilemapId, id))

/* ---- Asking ------------------------------------------------------------------------------------------------------ */

typedef struct LtTileset {
    const char *name, *class_name;
    LtProperties properties;
} LtTileset;

/* A tile in its place. */
typedef struct LtTile {
    bool exists; /* if not, there is nothing here */
    int id;      /* within its tileset */
    const LtTileset *tileset;
    const char *class_name;
    LtProperties properties;
    const LtMapObject *shapes; /* for collisions, in the tile's own pixels: see lt_tile_place */
    int shape_count;
    LtCell cell;
    const LtMapObject *object; /* NULL unless it is an object's tile */
    Vector2 foot;              /* its cell's centre, or its object's position: sort actors against this */
    Vector2 size;              /* in its own pixels */
    Vector2 corners[4];        /* where its top left, top right, bottom right and bottom left lie, after any flips */
    Texture2D texture;
    Rectangle source;
    Color color; /* from its layer's tint and opacity */
} LtTile;

/* The first layer of that name, or -1. Every call takes -1, and finds nothing in it. */
LT_API int lt_tilemap_layer(LtTilemap map, const char *name);

/* The first object with that name or iid, or with that id. If there is none, the shape is LT_SHAPE_NONE. */
LT_API LtMapObject lt_tilemap_object(LtTilemap map, const char *name);
LT_API LtMapObject lt_tilemap_object_with_id(LtTilemap map, int id);

/* Between pixels and cells. With a layer of -1 these use the map's own grid. Parallax does not count. */
LT_API LtCell lt_tilemap_cell_at(LtTilemap map, int layer, Vector2 point);
LT_API Rectangle lt_tilemap_cell_bounds(LtTilemap map, int layer, LtCell cell);

/* The tile in a cell, or in the cell at a point. Where LDtk has stacked several, it is the top one. */
LT_API LtTile lt_tilemap_tile(LtTilemap map, int layer, LtCell cell);
LT_API LtTile lt_tilemap_tile_at(LtTilemap map, int layer, Vector2 point);

/* The tile that an object shows, with its collision shapes. */
LT_API LtTile lt_tilemap_object_tile(LtTilemap map, LtMapObject object);

/* An IntGrid layer's value. It is 0 for an empty cell, outside the layer, and in any other kind of layer. */
LT_API int lt_tilemap_value(LtTilemap map, int layer, LtCell cell);
LT_API int lt_tilemap_value_at(LtTilemap map, int layer, Vector2 point);

/* Where a point of the tile's own pixels lies, once the tile is placed and flipped. */
LT_API Vector2 lt_tile_place(LtTile tile, Vector2 point);

/* The box around one of its collision shapes, placed in the same way. Empty if there is no such shape. */
LT_API Rectangle lt_tile_shape_bounds(LtTile tile, int shape);

/* ---- Drawing ----------------------------------------------------------------------------------------------------- */

/* Zero is the default, and so is NULL. */
typedef struct LtTilemapView {
    double seconds;   /* for animated tiles */
    bool no_parallax; /* as for a minimap */
    bool show_hidden; /* layers that are hidden in the editor are drawn too */
} LtTilemapView;

/* `position` is the picture's top left. Culling and parallax follow the camera and target that are current.
 * Drawing the map is drawing each of its layers in turn. A group has nothing of its own to draw. */
LT_API void lt_tilemap_draw(LtTilemap map, Vector2 position, const LtTilemapView *view, Color tint);
LT_API void lt_tilemap_draw_layer(LtTilemap map, int layer, Vector2 position, const LtTilemapView *view, Color tint);

/* Calls `visit` for each tile that lt_tilemap_draw_layer would draw, in that order, so that actors can be drawn between
 * them. Each tile's corners and foot then include `position` and the parallax. */
LT_API void lt_tilemap_visit(LtTilemap map, int layer, Vector2 position, const LtTilemapView *view,
                             void (*visit)(const LtTile *tile, void *user), void *user);

/* Draws a tile at its corners. */
LT_API void lt_tile_draw(LtTile tile, Color tint);

#endif
