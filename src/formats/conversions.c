#include "formats/conversions.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

typedef struct Scan {
    const char *next;
    LtConversions found;
    size_t in_order; /* the arguments that were taken without a position */
} Scan;

/* The 2 of "2$", or 0 if no position comes next. */
static size_t read_position(Scan *scan) {
    const size_t digits = strspn(scan->next, "0123456789");
    if (digits == 0 || scan->next[digits] != '$') return 0;
    size_t position = 0;
    for (size_t i = 0; i < digits && position <= LT_MOST_CONVERSIONS; i++) {
        position = position * 10 + (size_t)(scan->next[i] - '0');
    }
    scan->next += digits + 1;
    scan->found.has_positions = true;
    return position ? position : SIZE_MAX;
}

static bool are_equal(LtArgumentType one, LtArgumentType other) {
    return one.letter == other.letter && lt_text_equal(one.length, other.length);
}

static void take_argument(Scan *scan, size_t position, LtArgumentType type) {
    LtConversions *found = &scan->found;
    if (position == 0) position = ++scan->in_order;
    if (position > LT_MOST_CONVERSIONS) {
        found->is_valid = false;
        return;
    }
    LtArgumentType *argument = &found->arguments[position - 1];
    if (argument->letter && !are_equal(*argument, type)) found->is_valid = false;
    *argument = type;
    found->count = LT_MAX(found->count, position);
}

static void read_width(Scan *scan) {
    if (*scan->next == '*') {
        scan->next++;
        take_argument(scan, read_position(scan), (LtArgumentType){.letter = 'd'});
    } else {
        scan->next += strspn(scan->next, "0123456789");
    }
}

/* 0 if it is no conversion's. */
static char usual_letter(char letter) {
    static const char *const alike[] = {"di", "uoxX", "fFeEgGaA", "c", "s", "p", "n"};
    for (size_t i = 0; letter && i < LT_COUNT(alike); i++) {
        if (strchr(alike[i], letter)) return alike[i][0];
    }
    return 0;
}

static void read_conversion(Scan *scan) {
    const size_t position = read_position(scan), flag_count = strspn(scan->next, "-+ #0'");
    const bool has_space = memchr(scan->next, ' ', flag_count) != NULL;
    scan->next += flag_count;
    read_width(scan);
    if (*scan->next == '.') {
        scan->next++;
        read_width(scan);
    }
    LtArgumentType type = {0};
    static const char *const lengths[] = {"hh", "h", "ll", "l", "L", "j", "z", "t"};
    for (size_t i = 0; i < LT_COUNT(lengths) && !type.length[0]; i++) {
        if (lt_text_starts_with(scan->next, lengths[i])) memcpy(type.length, lengths[i], strlen(lengths[i]));
    }
    /* That is how Windows spells PRId64. */
    if (lt_text_starts_with(scan->next, "I64")) {
        scan->next++;
        memcpy(type.length, "ll", 2);
    }
    scan->next += strlen(type.length);
    type.letter = usual_letter(*scan->next);
    if (!type.letter) {
        scan->found.is_valid = false;
        return;
    }
    scan->next++;
    if (type.letter == 'f' && lt_text_equal(type.length, "l")) type.length[0] = '\0';
    take_argument(scan, position, type);
    if (!has_space) scan->found.seems_meant = true;
}

LtConversions lt_conversions_of(const char *format) {
    Scan scan = {.next = format, .found.is_valid = true};
    while ((scan.next = strchr(scan.next, '%')) != NULL) {
        if (*++scan.next == '%') {
            scan.next++;
        } else {
            read_conversion(&scan);
        }
    }
    if (scan.found.has_positions && scan.in_order > 0) scan.found.is_valid = false;
    for (size_t i = 0; i < scan.found.count; i++) {
        if (!scan.found.arguments[i].letter) scan.found.is_valid = false;
    }
    return scan.found;
}

bool lt_conversions_start(const LtConversions *whole, const LtConversions *start) {
    if (!start->is_valid || start->count > whole->count) return false;
    for (size_t i = 0; i < start->count; i++) {
        if (!are_equal(whole->arguments[i], start->arguments[i])) return false;
    }
    return true;
}

/* Appends the macro's value if one starts here, and returns what follows it. */
static const char *expand_macro(const char *text, LtBuffer *out) {
    static const struct {
        const char *end, *value; /* of the macro for `d` */
    } macros[] = {
        {"8>", PRId8},           {"16>", PRId16},           {"32>", PRId32},           {"64>", PRId64},
        {"LEAST8>", PRIdLEAST8}, {"LEAST16>", PRIdLEAST16}, {"LEAST32>", PRIdLEAST32}, {"LEAST64>", PRIdLEAST64},
        {"FAST8>", PRIdFAST8},   {"FAST16>", PRIdFAST16},   {"FAST32>", PRIdFAST32},   {"FAST64>", PRIdFAST64},
        {"MAX>", PRIdMAX},       {"PTR>", PRIdPTR},
    };
    if (!lt_text_starts_with(text, "<PRI") || !text[4] || !strchr("diouxX", text[4])) return text;
    for (size_t i = 0; i < LT_COUNT(macros); i++) {
        if (!lt_text_starts_with(text + 5, macros[i].end)) continue;
        lt_buffer_printf(out, "%.*s%c", (int)strlen(macros[i].value) - 1, macros[i].value, text[4]);
        return text + 5 + strlen(macros[i].end);
    }
    return text;
}

void lt_conversions_expand_macros(const char *format, LtBuffer *out) {
    while (*format) {
        const char *after = expand_macro(format, out);
        if (after == format) lt_buffer_append(out, after++, 1);
        format = after;
    }
}
