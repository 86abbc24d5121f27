#include "types/shader/parse/glsl.h"

#include "formats/words.h"

typedef enum Comment { NO_COMMENT, LINE_COMMENT, BLOCK_COMMENT } Comment;

/* False if the source ends inside a block comment. */
static bool blank_comments(LtBytes source, char *clean) {
    Comment comment = NO_COMMENT;
    for (LtCursor text = lt_cursor(source); lt_cursor_left(&text) > 0; clean++) {
        *clean = ' ';
        if (lt_cursor_accept(&text, "\r\n", 2) || lt_cursor_accept(&text, "\r", 1) ||
            lt_cursor_accept(&text, "\n", 1)) {
            *clean = '\n';
            if (comment == LINE_COMMENT) comment = NO_COMMENT;
        } else if (comment == NO_COMMENT && lt_cursor_accept(&text, "//", 2)) {
            comment = LINE_COMMENT;
        } else if (comment == NO_COMMENT && lt_cursor_accept(&text, "/*", 2)) {
            comment = BLOCK_COMMENT;
        } else if (comment == BLOCK_COMMENT && lt_cursor_accept(&text, "*/", 2)) {
            comment = NO_COMMENT;
        } else {
            const char c = (char)lt_cursor_u8(&text);
            if (comment == NO_COMMENT && c != '\0') *clean = c;
        }
    }
    *clean = '\0';
    return comment != BLOCK_COMMENT;
}

static bool is_in_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool mentions(const char *code, const char *name) {
    for (const char *at = strstr(code, name); at; at = strstr(at + 1, name)) {
        if ((at == code || !is_in_name(at[-1])) && !is_in_name(at[strlen(name)])) return true;
    }
    return false;
}

/* Branches of the preprocessor may each open a bracket. Then only the end tells: it closes a definition or an #endif.
 */
static bool is_closed(const char *code, bool has_branches) {
    ptrdiff_t depth = 0;
    const char *last = code;
    for (const char *c = code; *c; c++) {
        depth += (strchr("{([", *c) != NULL) - (strchr("})]", *c) != NULL);
        if (*c > ' ') last = c;
    }
    return depth == 0 || (has_branches && strchr("};f", *last));
}

LtGlsl lt_glsl_scan(LtBytes source, char *clean) {
    LtGlsl glsl = {0};
    const bool comments_end = blank_comments(source, clean);
    glsl.sets_position = mentions(clean, "gl_Position");

    bool has_branches = false;
    int line_count = 0;
    for (LtCursor text = lt_cursor((LtBytes){(unsigned char *)clean, strlen(clean)}); lt_cursor_left(&text) > 0;) {
        LtCursor line = lt_cursor(lt_take_line(&text));
        line_count++;
        lt_skip_spaces(&line);
        if (!lt_cursor_accept(&line, "#", 1)) continue;
        const LtBytes directive = lt_take_word(&line);
        double version = 0;
        has_branches |= lt_word_is(directive, "endif");
        if (lt_word_is(directive, "version") && lt_word_to_number(lt_take_word(&line), &version)) {
            glsl.version = version > 0 && version < 10000 ? (int)version : 0;
        }
    }

    if (!comments_end || !is_closed(clean, has_branches)) {
        lt_fail_at(&glsl.fault, line_count, 1,
                   "the shader is cut short, or its %s do not match; correct it or copy it again",
                   comments_end ? "brackets" : "comment marks");
    } else if (!mentions(clean, "main")) {
        lt_fail(&glsl.fault, LT_BAD_DATA,
                "there is no main function, so this is cut short or not a whole shader; "
                "add one, or load the file as data");
    }
    return glsl;
}
