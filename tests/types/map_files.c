#include "map_files.h"

#include <math.h>

Color tile_color(int id) {
    return (Color){(unsigned char)(30 + id % 4 * 60), (unsigned char)(40 + id / 4 % 4 * 60), (unsigned char)(id * 7),
                   255};
}

LtBytes tileset_png(TilesetShape shape) {
    const int across = shape.width + shape.spacing, down = shape.height + shape.spacing;
    Image image =
        GenImageColor(shape.margin + shape.columns * across - shape.spacing + shape.extra,
                      shape.margin + shape.rows * down - shape.spacing + shape.extra, (Color){0, 255, 255, 255});
    for (int id = 0; id < shape.columns * shape.rows; id++) {
        const int left = shape.margin + id % shape.columns * across, top = shape.margin + id / shape.columns * down;
        for (int i = 0; i < shape.width * shape.height; i++) {
            const Color mark = i == 0 ? WHITE : BLACK;
            ImageDrawPixel(&image, left + i % shape.width, top + i / shape.width,
                           shape.marked && i < 2 ? mark : tile_color(id));
        }
    }
    int size = 0;
    unsigned char *png = ExportImageToMemory(image, ".png", &size);
    LtBuffer file = {0};
    lt_buffer_append(&file, png, (size_t)size);
    MemFree(png);
    UnloadImage(image);
    return keep_bytes(&file);
}

LtBytes plain_tileset_png(void) {
    return tileset_png((TilesetShape){4, 4, 8, 8});
}

const char *tmx(int columns, int rows, const char *attributes, const char *content) {
    return format("<?xml version='1.0' encoding='UTF-8'?>\n<map width='%d' height='%d' %s %s %s>\n%s\n</map>\n",
                  columns, rows, strstr(attributes, "tilewidth") ? "" : "tilewidth='8' tileheight='8'",
                  strstr(attributes, "orientation") ? "" : "orientation='orthogonal'", attributes, content);
}

const char *csv_layer(const char *attributes, const char *cells) {
    return format("<layer %s><data encoding='csv'>%s</data></layer>", attributes, cells);
}

const char *ldtk(const char *layers) {
    return format(
        "{\"jsonVersion\": \"1.5.3\", \"defs\": {\"layers\": [{\"uid\": 2}], \"tilesets\": [\n"
        "{\"uid\": 1, \"relPath\": \"tiles.png\", \"tileGridSize\": 8, \"padding\": 0, \"spacing\": 0, "
        "\"__cWid\": 4, \"__cHei\": 4}, {\"uid\": 9, \"relPath\": null, \"embedAtlas\": \"LdtkIcons\"}]},\n"
        "\"levels\": [{\"identifier\": \"Cave\", \"pxWid\": 32, \"pxHei\": 24, \"layerInstances\": [\n%s]}]}\n",
        layers);
}

/* Of two members with one key the first counts, so the given ones come first. */
const char *ldtk_tile_layer(const char *members, const char *tiles) {
    return format("{%s \"__identifier\": \"Ground\", \"__type\": \"AutoLayer\", \"__gridSize\": 8, \"__cWid\": 4, "
                  "\"__cHei\": 3, \"__tilesetDefUid\": 1, \"layerDefUid\": 2, \"autoLayerTiles\": [%s]}",
                  members, tiles);
}

const char rich_tmx[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<map width='2' height='2' tilewidth='8' tileheight='8' orientation='orthogonal' class='cave' "
    "backgroundcolor='#102030'>\n"
    "<properties><property name='title' value='Caf\xC3\xA9 &amp; bar'/><property name='lives' type='int' value='-3'/>\n"
    " <property name='gravity' type='float' value='9.5'/><property name='dark' type='bool' value='true'/>\n"
    " <property name='fog' type='color' value='#80ff0010'/><property name='sky' type='file' value='./tiles.png'/>\n"
    " <property name='boss' type='object' value='4'/><property name='poem'>two\nlines</property>\n"
    " <property name='loot' type='class' propertytype='Loot'><properties><property name='gold' type='int' value='7'/>"
    "</properties></property>\n"
    " <property name='waves' type='list'><item type='int' value='1'/><item value='bat'/></property></properties>\n"
    "<tileset firstgid='1' " TILESET_BODY "\n"
    " <tile id='1' type='wall'><properties><property name='hard' type='bool' value='true'/></properties>\n"
    "  <objectgroup><object x='1' y='2' width='3' height='4'/></objectgroup></tile>\n"
    " <tile id='2'><animation><frame tileid='2' duration='100'/><frame tileid='5' duration='250'/></animation></tile>\n"
    "</tileset>\n"
    "<layer name='ground' width='2' height='2'><data encoding='csv'>1,2,\n3,2147483650</data></layer>\n"
    "<group name='above' opacity='0.5'><imagelayer name='mist' visible='0'><image source='tiles.png'/></imagelayer>\n"
    "<objectgroup name='things'>\n"
    " <object id='1' name='door' type='exit' x='1' y='2' width='4' height='2' rotation='90'/>\n"
    " <object id='2' name='pond' x='0' y='0' width='6' height='4'><ellipse/></object>\n"
    " <object id='3' name='spawn' class='start' x='5.5' y='6'><point/></object>\n"
    " <object id='4' name='hill' x='2' y='8'><polygon points='0,0 4,-3 8,0.5'/></object>\n"
    " <object id='5' name='path' x='1' y='1'><polyline points='0,0 3,4'/></object>\n"
    " <object id='6' name='sign' x='0' y='0' width='9' height='5'><text halign='right' bold='1'>Hi</text></object>\n"
    " <object id='7' name='crate' gid='2' x='8' y='16' width='16' height='8' visible='0'/>\n"
    " <object id='8' name='pill' x='0' y='0' width='2' height='6' opacity='0.25'><capsule/></object>\n"
    "</objectgroup></group>\n</map>\n";

const char rich_tiled_json[] =
    "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,\"orientation\":\"orthogonal\",\"class\":\"cave\",\n"
    "\"backgroundcolor\":\"#102030\",\"type\":\"map\",\"properties\":[\n"
    "{\"name\":\"title\",\"type\":\"string\",\"value\":\"Caf\\u00e9 & "
    "bar\"},{\"name\":\"lives\",\"type\":\"int\",\"value\":-3},\n"
    "{\"name\":\"gravity\",\"type\":\"float\",\"value\":9.5},{\"name\":\"dark\",\"type\":\"bool\",\"value\":true},\n"
    "{\"name\":\"fog\",\"type\":\"color\",\"value\":\"#80ff0010\"},{\"name\":\"sky\",\"type\":\"file\",\"value\":\"./"
    "tiles.png\"},\n"
    "{\"name\":\"boss\",\"type\":\"object\",\"value\":4},{\"name\":\"poem\",\"type\":\"string\",\"value\":"
    "\"two\\nlines\"},\n"
    "{\"name\":\"loot\",\"type\":\"class\",\"propertytype\":\"Loot\",\"value\":{\"gold\":7}},\n"
    "{\"name\":\"waves\",\"type\":\"list\",\"value\":[{\"type\":\"int\",\"value\":1},{\"type\":\"string\",\"value\":"
    "\"bat\"}]}],\n"
    "\"tilesets\":[{\"firstgid\":1,\"name\":\"t\",\"tilewidth\":8,\"tileheight\":8,\"image\":\"tiles.png\",\"tiles\":["
    "\n"
    "{\"id\":1,\"type\":\"wall\",\"properties\":[{\"name\":\"hard\",\"type\":\"bool\",\"value\":true}],\n"
    " \"objectgroup\":{\"objects\":[{\"x\":1,\"y\":2,\"width\":3,\"height\":4}]}},\n"
    "{\"id\":2,\"animation\":[{\"tileid\":2,\"duration\":100},{\"tileid\":5,\"duration\":250}]}]}],\n"
    "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"ground\",\"width\":2,\"height\":2,\"data\":[1,2,3,2147483650]},\n"
    "{\"type\":\"group\",\"name\":\"above\",\"opacity\":0.5,\"layers\":[\n"
    "{\"type\":\"imagelayer\",\"name\":\"mist\",\"visible\":false,\"image\":\"tiles.png\"},\n"
    "{\"type\":\"objectgroup\",\"name\":\"things\",\"objects\":[\n"
    "{\"id\":1,\"name\":\"door\",\"type\":\"exit\",\"x\":1,\"y\":2,\"width\":4,\"height\":2,\"rotation\":90},\n"
    "{\"id\":2,\"name\":\"pond\",\"x\":0,\"y\":0,\"width\":6,\"height\":4,\"ellipse\":true},\n"
    "{\"id\":3,\"name\":\"spawn\",\"class\":\"start\",\"x\":5.5,\"y\":6,\"point\":true},\n"
    "{\"id\":4,\"name\":\"hill\",\"x\":2,\"y\":8,\"polygon\":[{\"x\":0,\"y\":0},{\"x\":4,\"y\":-3},{\"x\":8,\"y\":0.5}]"
    "},\n"
    "{\"id\":5,\"name\":\"path\",\"x\":1,\"y\":1,\"polyline\":[{\"x\":0,\"y\":0},{\"x\":3,\"y\":4}]},\n"
    "{\"id\":6,\"name\":\"sign\",\"width\":9,\"height\":5,\"text\":{\"text\":\"Hi\",\"halign\":\"right\",\"bold\":true}"
    "},\n"
    "{\"id\":7,\"name\":\"crate\",\"gid\":2,\"x\":8,\"y\":16,\"width\":16,\"height\":8,\"visible\":false},\n"
    "{\"id\":8,\"name\":\"pill\",\"width\":2,\"height\":6,\"opacity\":0.25,\"capsule\":true}]}]}]}\n";

const char rich_ldtk[] =
    "{\"jsonVersion\":\"1.5.3\",\"defaultGridSize\":8,\"worldLayout\":\"LinearHorizontal\",\"defs\":{\n"
    "\"layers\":[{\"uid\":2,\"intGridValues\":[{\"value\":1,\"identifier\":\"wall\"},{\"value\":2,\"identifier\":null}]"
    "}],\n"
    "\"tilesets\":[{\"uid\":1,\"identifier\":\"Rock\",\"relPath\":\"tiles.png\",\"tileGridSize\":8,\"pxWid\":32,"
    "\"pxHei\":32,\n"
    " \"customData\":[{\"tileId\":5,\"data\":\"slippery\"}],\"enumTags\":[{\"enumValueId\":\"Ice\",\"tileIds\":[5,6]}]}"
    "]},\n"
    "\"levels\":[{\"identifier\":\"Cave\",\"iid\":\"c\",\"pxWid\":16,\"pxHei\":16,\"__bgColor\":\"#102030\",\n"
    "\"__neighbours\":[{\"levelIid\":\"p\",\"dir\":\"e\"}],\n"
    "\"fieldInstances\":[{\"__identifier\":\"song\",\"__type\":\"FilePath\",\"__value\":\"tiles.png\"}],\n"
    "\"layerInstances\":[{\"__identifier\":\"Things\",\"__type\":\"Entities\",\"__gridSize\":4,\"__cWid\":4,\"__cHei\":"
    "4,\n"
    "\"__pxTotalOffsetX\":1,\"entityInstances\":[{\"__identifier\":\"Hero\",\"iid\":\"h\",\"px\":[8,16],\"__pivot\":[0."
    "5,1],\n"
    "\"width\":6,\"height\":10,\"__tags\":[\"actor\"],\"__tile\":{\"tilesetUid\":1,\"x\":8,\"y\":0,\"w\":8,\"h\":16},"
    "\"fieldInstances\":[\n"
    "{\"__identifier\":\"life\",\"__type\":\"Int\",\"__value\":3},{\"__identifier\":\"nick\",\"__type\":\"String\",\"__"
    "value\":null},\n"
    "{\"__identifier\":\"hue\",\"__type\":\"Color\",\"__value\":\"#ff8000\"},\n"
    "{\"__identifier\":\"bag\",\"__type\":\"Array<LocalEnum.Item>\",\"__value\":[\"Key\",\"Gem\"]},\n"
    "{\"__identifier\":\"goal\",\"__type\":\"Point\",\"__value\":{\"cx\":2,\"cy\":1}},\n"
    "{\"__identifier\":\"pal\",\"__type\":\"EntityRef\",\"__value\":{\"entityIid\":\"h\",\"levelIid\":\"c\"}}]}]},\n"
    "{\"__identifier\":\"Walls\",\"__type\":\"IntGrid\",\"__gridSize\":8,\"__cWid\":2,\"__cHei\":2,\"layerDefUid\":2,\n"
    "\"__tilesetDefUid\":1,\"intGridCsv\":[0,1,2,0],\"autoLayerTiles\":[{\"px\":[8,0],\"src\":[8,8],\"f\":1}]}]},\n"
    "{\"identifier\":\"Peak\",\"iid\":\"p\",\"pxWid\":24,\"pxHei\":8,\"layerInstances\":[],\"bgRelPath\":\"tiles.png\","
    "\n"
    "\"__bgPos\":{\"topLeftPx\":[4,0],\"scale\":[2,1],\"cropRect\":[8,8,8,8]}}]}\n";

Image draw_picture(int width, int height, Color background, Camera2D camera, void (*draw)(const void *),
                   const void *what) {
    const RenderTexture2D target = LoadRenderTexture(width, height);
    BeginTextureMode(target);
    ClearBackground(background);
    BeginMode2D(camera);
    draw(what);
    EndMode2D();
    EndTextureMode();
    Image image = LoadImageFromTexture(target.texture);
    UnloadRenderTexture(target);
    ImageFlipVertical(&image);
    /* raylib's blending lowers the target's alpha too, which no window shows. */
    for (int i = 0; i < width * height; i++) ((Color *)image.data)[i].a = 255;
    return image;
}

typedef struct Shot {
    LtTilemap map;
    const LtTilemapView *view;
} Shot;

static void draw_shot(const void *what) {
    const Shot *shot = what;
    lt_tilemap_draw(shot->map, (Vector2){0}, shot->view, WHITE);
}

Image map_picture(LtTilemap map, int width, int height, Camera2D camera, const LtTilemapView *view) {
    return draw_picture(width, height, MAP_BACKGROUND, camera, draw_shot, &(Shot){map, view});
}

Image whole_picture(LtTilemap map, const LtTilemapView *view) {
    return map_picture(map, map.width_pixels, map.height_pixels, (Camera2D){.zoom = 1}, view);
}

int count_differences(Image one, Image other, int tolerance) {
    assert_int_equal(one.width, other.width);
    assert_int_equal(one.height, other.height);
    const Color *a = one.data, *b = other.data;
    int count = 0;
    for (int i = 0; i < one.width * one.height; i++) {
        count +=
            abs(a[i].r - b[i].r) > tolerance || abs(a[i].g - b[i].g) > tolerance || abs(a[i].b - b[i].b) > tolerance;
    }
    return count;
}

void check_box(Rectangle actual, Rectangle expected, const char *file, int line) {
    const float error = fabsf(actual.x - expected.x) + fabsf(actual.y - expected.y) +
                        fabsf(actual.width - expected.width) + fabsf(actual.height - expected.height);
    if (error < 0.001F) return;
    print_error("it is %g %g %g %g, not %g %g %g %g\n", actual.x, actual.y, actual.width, actual.height, expected.x,
                expected.y, expected.width, expected.height);
    _fail(file, line);
}
