#include "command.h"

#include "base/escape.h"
#include "base/file.h"
#include "base/text.h"
#include "base/thread.h"

#include <string.h>

static bool is_flag(const char *word) {
    return lt_text_starts_with(word, "--");
}

static bool refuse(const Command *command, const char *problem, const char *word) {
    fprintf(stderr, "lantern %s: %s %s\nusage: lantern %s %s\n", command->name, problem, word, command->name,
            command->usage);
    return false;
}

/* The flag that a word such as "--out" or "--out=FILE" names, or else the first positional argument still unfilled. */
static const Argument *argument_for(const char *word, const Argument *arguments, size_t count) {
    const size_t length = strcspn(word, "=");
    for (const Argument *argument = arguments; argument < arguments + count; argument++) {
        if (is_flag(word) ? strlen(argument->name) == length && memcmp(argument->name, word, length) == 0
                          : !is_flag(argument->name) && argument->value && !*argument->value) {
            return argument;
        }
    }
    return NULL;
}

bool lt_parse_arguments(const Command *command, Words words, const Argument *arguments, size_t count) {
    for (size_t i = 0; i < words.count;) {
        const char *word = words.items[i++];
        const Argument *argument = argument_for(word, arguments, count);
        if (!argument) return refuse(command, is_flag(word) ? "unknown option" : "unexpected argument", word);

        const char *attached = strchr(word, '=');
        Words following = {words.items + i, 0};
        while (i + following.count < words.count && !is_flag(following.items[following.count])) following.count++;
        if (!is_flag(word)) {
            *argument->value = word;
        } else if (attached) {
            if (!argument->value) return refuse(command, "no '=' goes after", argument->name);
            *argument->value = attached + 1;
        } else if (argument->is_set) {
            *argument->is_set = true;
        } else if (following.count == 0) {
            return refuse(command, "a value must follow", word);
        } else if (argument->value) {
            *argument->value = words.items[i++];
        } else {
            *argument->values = following;
            i += following.count;
        }
    }
    for (const Argument *argument = arguments; argument < arguments + count; argument++) {
        const bool absent = (argument->value && !*argument->value) || (argument->values && !argument->values->count);
        if (absent && (argument->required || !is_flag(argument->name)))
            return refuse(command, "missing", argument->name);
    }
    return true;
}

void lt_print_safely(FILE *stream, const char *format, ...) {
    char text[4 * LT_SYSTEM_PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const bool ends_line = lt_text_ends_with(format, "\n");
    if (ends_line) text[strlen(text) - 1] = '\0';
    lt_escape(text, sizeof text);
    fprintf(stream, "%s%s", text, ends_line ? "\n" : "");
}

ExitStatus lt_print_fault(const char *path, const LtError *error) {
    lt_hide_progress();
    if (error->line > 0) {
        lt_print_safely(stderr, "%s:%d:%d: %s\n", path, error->line, error->column, error->cause);
    } else {
        lt_print_safely(stderr, "%s: %s\n", path, error->cause);
    }
    return EXIT_FAULTS;
}

void lt_hide_progress(void) {
    if (lt_stream_is_terminal(stderr)) fprintf(stderr, "\r%60s\r", "");
}

void lt_show_progress(const char *verb, size_t done, size_t total) {
    static double shown_ms;
    if (done >= total) {
        lt_hide_progress();
    } else if (lt_clock_ms() - shown_ms > 50 && lt_stream_is_terminal(stderr)) {
        shown_ms = lt_clock_ms();
        fprintf(stderr, "\r%s %zu of %zu (%zu%%)", verb, done, total, done * 100 / total);
    }
}
