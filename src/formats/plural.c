#include "formats/plural.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { DEEPEST_NESTING = 64 };

typedef enum Kind {
    COUNT,
    NUMBER,
    NOT,
    CHOICE,
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    AT_MOST,
    AT_LEAST,
    LESS,
    GREATER,
    PLUS,
    MINUS,
    TIMES,
    DIVIDED,
    REMAINDER
} Kind;

/* As in C. A sign comes before any that it starts with. */
static const struct {
    const char *sign;
    Kind kind;
    int precedence;
} operators[] = {
    {"||", OR, 1},       {"&&", AND, 2},    {"==", EQUAL, 3},    {"!=", UNEQUAL, 3}, {"<=", AT_MOST, 4},
    {">=", AT_LEAST, 4}, {"<", LESS, 4},    {">", GREATER, 4},   {"+", PLUS, 5},     {"-", MINUS, 5},
    {"*", TIMES, 6},     {"/", DIVIDED, 6}, {"%", REMAINDER, 6},
};

typedef struct Parser {
    const char *next;
    LtPlural *rule;
    int depth;
    bool has_failed;
} Parser;

static bool accept(Parser *parser, const char *word) {
    parser->next += strspn(parser->next, " \t");
    if (parser->has_failed || !lt_text_starts_with(parser->next, word)) return false;
    parser->next += strlen(word);
    return true;
}

static void expect(Parser *parser, const char *word) {
    if (!accept(parser, word)) parser->has_failed = true;
}

static uint64_t read_number(Parser *parser) {
    parser->next += strspn(parser->next, " \t");
    if (!lt_ascii_is_digit(*parser->next)) parser->has_failed = true;
    uint64_t number = 0;
    for (; lt_ascii_is_digit(*parser->next); parser->next++) number = number * 10 + (uint64_t)(*parser->next - '0');
    return number;
}

static uint16_t add(Parser *parser, LtPluralTerm term) {
    LtPlural *rule = parser->rule;
    if (rule->term_count == LT_PLURAL_MOST_TERMS) parser->has_failed = true;
    if (parser->has_failed) return 0;
    rule->terms[rule->term_count] = term;
    return (uint16_t)rule->term_count++;
}

static uint16_t read_choice(Parser *parser);

static uint16_t read_operand(Parser *parser) {
    if (accept(parser, "n")) return add(parser, (LtPluralTerm){.kind = COUNT});
    if (++parser->depth > DEEPEST_NESTING) parser->has_failed = true;
    uint16_t term = 0;
    if (accept(parser, "!")) {
        term = add(parser, (LtPluralTerm){.kind = NOT, .operands = {read_operand(parser)}});
    } else if (accept(parser, "(")) {
        term = read_choice(parser);
        expect(parser, ")");
    } else {
        term = add(parser, (LtPluralTerm){.kind = NUMBER, .number = read_number(parser)});
    }
    parser->depth--;
    return term;
}

static uint16_t read_operations(Parser *parser, int lowest_precedence) {
    uint16_t left = read_operand(parser);
    for (size_t i = 0; i < LT_COUNT(operators);) {
        if (operators[i].precedence < lowest_precedence || !accept(parser, operators[i].sign)) {
            i++;
            continue;
        }
        const uint16_t right = read_operations(parser, operators[i].precedence + 1);
        left = add(parser, (LtPluralTerm){.kind = (unsigned char)operators[i].kind, .operands = {left, right}});
        i = 0;
    }
    return left;
}

static uint16_t read_choice(Parser *parser) {
    const uint16_t condition = read_operations(parser, 1);
    if (!accept(parser, "?")) return condition;
    if (++parser->depth > DEEPEST_NESTING) parser->has_failed = true;
    const uint16_t if_true = read_choice(parser);
    expect(parser, ":");
    const uint16_t if_false = read_choice(parser);
    parser->depth--;
    return add(parser, (LtPluralTerm){.kind = CHOICE, .operands = {condition, if_true, if_false}});
}

LtStatus lt_plural_parse(const char *text, LtPlural *rule, LtError *error) {
    rule->term_count = 0;
    Parser parser = {.next = text, .rule = rule};
    expect(&parser, "nplurals");
    expect(&parser, "=");
    const uint64_t form_count = read_number(&parser);
    expect(&parser, ";");
    expect(&parser, "plural");
    expect(&parser, "=");
    read_choice(&parser);
    const bool has_ended = accept(&parser, ";") || *parser.next == '\n' || *parser.next == '\0';
    if (!parser.has_failed && has_ended && form_count >= 1 && form_count <= LT_PLURAL_MOST_FORMS) {
        rule->form_count = (size_t)form_count;
        return LT_OK;
    }
    rule->form_count = rule->term_count = 0;
    return lt_fail(error, LT_BAD_DATA, "Plural-Forms cannot be read; it should be like \"nplurals=2; plural=n != 1;\"");
}

static uint64_t apply(Kind kind, uint64_t left, uint64_t right) {
    switch (kind) {
    case OR: return left || right;
    case AND: return left && right;
    case EQUAL: return left == right;
    case UNEQUAL: return left != right;
    case AT_MOST: return left <= right;
    case AT_LEAST: return left >= right;
    case LESS: return left < right;
    case GREATER: return left > right;
    case PLUS: return left + right;
    case MINUS: return left - right;
    case TIMES: return left * right;
    case DIVIDED: return right ? left / right : 0;
    case REMAINDER: return right ? left % right : 0;
    default: return 0;
    }
}

/* Each term comes after its operands, so one pass works them all out. */
size_t lt_plural_form(const LtPlural *rule, uint64_t count) {
    uint64_t values[LT_PLURAL_MOST_TERMS] = {0}, value = count != 1;
    for (size_t i = 0; i < rule->term_count; i++) {
        const LtPluralTerm *term = &rule->terms[i];
        const uint64_t first = values[term->operands[0]], second = values[term->operands[1]];
        switch (term->kind) {
        case COUNT: value = count; break;
        case NUMBER: value = term->number; break;
        case NOT: value = !first; break;
        case CHOICE: value = first ? second : values[term->operands[2]]; break;
        default: value = apply((Kind)term->kind, first, second); break;
        }
        values[i] = value;
    }
    return value < lt_plural_form_count(rule) ? (size_t)value : 0;
}
