/* XML, through Expat. */
#include "base/text.h"
#include "base/unicode.h"
#include "formats/words.h"
#include "types/tilemap/parse/document.h"

#include <expat.h>
#include <limits.h>

typedef struct Builder {
    XML_Parser parser;
    LtDocument *document;
    LtBytes input;
    LtError *error;
    LtElement *open[LT_MOST_ELEMENT_DEPTH];
    size_t depth;
    size_t tile_depth; /* of the elements that are open within a layer's data, and that the tree leaves out */
    bool has_tiles;
    LtBuffer text;
} Builder;

static const char *current_place(const Builder *builder) {
#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
    const int64_t index = XML_GetCurrentByteIndex64(builder->parser);
#else
    const int64_t index = XML_GetCurrentByteIndex(builder->parser);
#endif
    return (const char *)builder->input.data + (index > 0 ? index : 0);
}

/* For a handler that has filled the error. */
static void stop(Builder *builder) {
    if (builder->error->status != LT_OUT_OF_MEMORY)
        lt_document_locate(builder->document, current_place(builder), builder->error);
    XML_StopParser(builder->parser, XML_FALSE);
}

static void stop_for_memory(Builder *builder) {
    lt_fail_memory(builder->error);
    stop(builder);
}

static void append_tile(Builder *builder, const char **attributes) {
    while (*attributes && !lt_text_equal(*attributes, "gid")) attributes += 2;
    lt_buffer_append_string(&builder->text, *attributes ? attributes[1] : "0");
    lt_buffer_append_string(&builder->text, ",");
    builder->has_tiles = true;
}

static bool copy_attributes(LtArena *arena, const char **attributes, LtElement *element) {
    for (; *attributes; attributes += 2) {
        const LtAttribute copy = {lt_arena_duplicate_string(arena, attributes[0]), LT_NODE_STRING,
                                  .text = lt_arena_duplicate_string(arena, attributes[1])};
        if (!copy.key || !copy.text) return false;
        element->attributes[element->attribute_count++] = copy;
    }
    return true;
}

static void open_element(Builder *builder, LtElement *parent, const char *name, const char **attributes) {
    LtArena *arena = &builder->document->arena;
    size_t count = 0;
    while (attributes[2 * count]) count++;
    LtElement *element =
        lt_document_add(builder->document, parent, lt_arena_duplicate_string(arena, name), count, builder->error);
    if (!element) {
        stop(builder);
        return;
    }
    element->place = current_place(builder);
    builder->open[builder->depth++] = element;
    lt_buffer_truncate(&builder->text, 0);
    if (!copy_attributes(arena, attributes, element)) stop_for_memory(builder);
}

static void XMLCALL on_start(void *context, const char *name, const char **attributes) {
    Builder *builder = context;
    LtElement *parent = builder->depth > 0 ? builder->open[builder->depth - 1] : NULL;
    const bool is_tile = parent && lt_text_equal(name, "tile") && lt_word_index("data chunk", parent->name) >= 0;
    if (builder->depth + builder->tile_depth == LT_MOST_ELEMENT_DEPTH) {
        lt_fail(builder->error, LT_TOO_LARGE, "the XML nests deeper than %d levels; use fewer groups within groups",
                LT_MOST_ELEMENT_DEPTH);
        stop(builder);
    } else if (is_tile || builder->tile_depth > 0) {
        if (builder->tile_depth++ == 0) append_tile(builder, attributes);
    } else {
        open_element(builder, parent, name, attributes);
    }
}

static void XMLCALL on_end(void *context, const char *name) {
    (void)name;
    Builder *builder = context;
    if (builder->error->status != LT_OK) return; /* Expat ends an empty element even after it has been stopped */
    if (builder->tile_depth > 0) {
        builder->tile_depth--;
        return;
    }
    LtElement *element = builder->open[--builder->depth];
    if (!element->first && builder->text.size > 0)
        element->text = lt_arena_duplicate(&builder->document->arena, builder->text.data, builder->text.size);
    if (!element->text || builder->text.failed) stop_for_memory(builder);
    lt_buffer_truncate(&builder->text, 0);
    builder->has_tiles = false;
}

static void XMLCALL on_text(void *context, const char *text, int size) {
    Builder *builder = context;
    if (!builder->has_tiles) lt_buffer_append(&builder->text, text, (size_t)size);
}

/* Old maps name Tiled's DTD, which is never read. One within the file could declare entities. */
static void XMLCALL on_doctype(void *context, const char *name, const char *system, const char *id, int has_subset) {
    (void)name, (void)system, (void)id;
    Builder *builder = context;
    if (!has_subset) return;
    lt_fail(builder->error, LT_BAD_DATA, "a map may not declare entities or other markup; remove the DOCTYPE");
    stop(builder);
}

static void XMLCALL on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    Builder *builder = context;
    lt_fail(builder->error, LT_BAD_DATA, "the entity '&%.60s;' is not known; write the character itself", name);
    stop(builder);
}

static LtStatus explain(const Builder *builder) {
    const enum XML_Error code = XML_GetErrorCode(builder->parser);
    if (code == XML_ERROR_NO_MEMORY) return lt_fail_memory(builder->error);
    if (code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN || code == XML_ERROR_PARTIAL_CHAR) {
        lt_fail(builder->error, LT_BAD_DATA, "the XML is cut short; copy or save it again");
    } else {
        lt_fail(builder->error, LT_BAD_DATA, "this is not valid XML: %s; correct it, or save it again in Tiled",
                XML_ErrorString(code));
    }
    lt_document_locate(builder->document, current_place(builder), builder->error);
    return LT_BAD_DATA;
}

LtStatus lt_document_parse_xml(LtDocument *document, LtError *error) {
    /* XML allows nothing before its declaration, but a text editor may leave an empty line there. */
    LtCursor cursor = lt_cursor(document->text);
    const LtBytes input = lt_take_rest(&cursor);
    if (input.size == 0) return lt_fail(error, LT_BAD_DATA, "the file is empty; copy or save it again");
    if (input.size > INT_MAX / 2) return lt_fail(error, LT_TOO_LARGE, "the XML is over 1 GiB; compress its layers");

    /* A file that was UTF-16 still says so, though it has been converted. */
    XML_Parser parser = XML_ParserCreate(lt_utf8_is_valid(input) ? "UTF-8" : NULL);
    if (!parser) return lt_fail_memory(error);
    Builder builder = {parser, document, input, error, .text.allocator = document->arena.allocator};
    XML_SetUserData(parser, &builder);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    XML_SetSkippedEntityHandler(parser, on_unknown_entity);

    error->status = LT_OK;
    const bool is_read = XML_Parse(parser, (const char *)input.data, (int)input.size, XML_TRUE) == XML_STATUS_OK;
    const LtStatus status = is_read || error->status != LT_OK ? error->status : explain(&builder);
    XML_ParserFree(parser);
    lt_buffer_free(&builder.text);
    return status;
}
