/* The reader's values, each checked as it is read. */
#include "base/text.h"
#include "formats/words.h"
#include "types/tilemap/reader.h"

#include <math.h>
#include <stdio.h>

LtField lt_attribute(const LtElement *element, const char *key) {
    const LtAttribute *found = lt_element_attribute(element, key);
    const bool is_given = found && (found->kind != LT_NODE_STRING || *found->text);
    return (LtField){is_given ? *found : (LtAttribute){key, .text = ""}, element ? element->place : NULL};
}

LtField lt_field_of(LtNode value, LtNode owner) {
    return (LtField){{owner.key, value.kind, value.text, value.number}, lt_node_place(owner)};
}

LtField lt_member(LtNode object, const char *key) {
    const LtNode member = lt_node_get(object, key);
    return (LtField){{key, member.kind, member.text, member.number}, *member.key ? member.key : lt_node_place(object)};
}

LtField lt_item(LtNode object, const char *key, size_t position) {
    const LtNode list = lt_node_get(object, key);
    for (LtMembers each = lt_members(list); lt_members_next(&each);) {
        if (each.position == position) return lt_field_of(each.node, list);
    }
    return lt_member(object, key);
}

static void refuse(LtMapReader *reader, LtField field, const char *wanted) {
    char found[80] = "";
    if (field.value.kind == LT_NODE_STRING) snprintf(found, sizeof found, ", not '%.60s'", field.value.text);
    lt_reader_fail(reader, field.place, LT_BAD_DATA, "'%s' must be %s%s; correct it, or save the map again",
                   field.value.key, wanted, found);
}

static bool to_number(LtAttribute value, double *number) {
    *number = value.number;
    if (value.kind != LT_NODE_STRING) return value.kind == LT_NODE_NUMBER;
    LtCursor text = lt_cursor((LtBytes){(const unsigned char *)value.text, strlen(value.text)});
    return lt_word_to_number(lt_take_rest(&text), number);
}

double lt_read_number(LtMapReader *reader, LtField field, double lowest, double highest, double fallback) {
    double number = fallback;
    if (!lt_field_is_given(field)) return fallback;
    const bool is_number = to_number(field.value, &number);
    if (is_number && number >= lowest && number <= highest) return number;
    refuse(reader, field, is_number ? "a smaller number" : "a number");
    return fallback;
}

float lt_read_float(LtMapReader *reader, LtField field, float fallback) {
    return (float)lt_read_number(reader, field, -LT_LARGEST_PICTURE, LT_LARGEST_PICTURE, fallback);
}

float lt_read_opacity(LtMapReader *reader, LtField field, float fallback) {
    return fminf(fmaxf(lt_read_float(reader, field, fallback), 0), 1);
}

int64_t lt_read_whole(LtMapReader *reader, LtField field, int64_t lowest, int64_t highest, int64_t fallback) {
    double number = 0;
    if (!lt_field_is_given(field)) return fallback;
    if (to_number(field.value, &number) && number >= (double)lowest && number <= (double)highest &&
        number == floor(number)) {
        return (int64_t)number;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %lld to %lld", (long long)lowest, (long long)highest);
    refuse(reader, field, wanted);
    return fallback;
}

int lt_read_int(LtMapReader *reader, LtField field, int lowest, int highest, int fallback) {
    return (int)lt_read_whole(reader, field, lowest, highest, fallback);
}

int lt_require_int(LtMapReader *reader, LtField field, int lowest, int highest) {
    if (!lt_field_is_given(field))
        lt_reader_fail(reader, field.place, LT_BAD_DATA, "'%s' is missing; save the map again", field.value.key);
    return lt_read_int(reader, field, lowest, highest, lowest);
}

bool lt_read_flag(LtMapReader *reader, LtField field, bool fallback) {
    if (!lt_field_is_given(field)) return fallback;
    if (field.value.kind == LT_NODE_BOOL || field.value.kind == LT_NODE_NUMBER) return field.value.number != 0;
    const int word = lt_word_index_caseless("false true 0 1", field.value.text);
    if (word < 0) refuse(reader, field, "true or false");
    return word % 2 == 1;
}

Color lt_read_color(LtMapReader *reader, LtField field, Color fallback) {
    if (!lt_field_is_given(field)) return fallback;
    const char *digits = field.value.text + (*field.value.text == '#');
    uint32_t bits = 0xFF; /* the alpha, unless two more digits push it out */
    size_t count = 0;
    while (lt_ascii_digit_value(digits[count]) < 16) bits = bits << 4 | lt_ascii_digit_value(digits[count++]);
    if (digits[count] || (count != 6 && count != 8)) refuse(reader, field, "a colour such as #RRGGBB or #AARRGGBB");
    return (Color){(unsigned char)(bits >> 16), (unsigned char)(bits >> 8), (unsigned char)bits,
                   (unsigned char)(bits >> 24)};
}

const char *lt_read_text(LtMapReader *reader, LtField field, const char *fallback) {
    if (!lt_field_is_given(field)) return fallback;
    if (field.value.kind != LT_NODE_STRING) refuse(reader, field, "a string");
    return lt_reader_keep(reader, field.value.text);
}

int lt_read_choice(LtMapReader *reader, LtField field, const char *words) {
    const int choice = lt_field_is_given(field) ? lt_word_index(words, field.value.text) : 0;
    if (choice >= 0) return choice;
    lt_reader_warn(reader, field.place, "the %s '%.60s' is not supported, so it is taken as '%.*s'", field.value.key,
                   field.value.text, (int)strcspn(words, " "), words);
    return 0;
}
