/* What the commands share: their arguments, their messages and their exit statuses. */
#ifndef LANTERN_COMMAND_H
#define LANTERN_COMMAND_H

#include "vfs/inventory.h"

#include <stdio.h>

typedef enum ExitStatus { EXIT_FINE, EXIT_FAULTS, EXIT_USAGE } ExitStatus;

typedef struct Words {
    char *const *items;
    size_t count;
} Words;

typedef struct Command {
    const char *name;
    const char *usage;   /* what follows the name: "ROOT NAME [--out FILE]" */
    const char *summary; /* one line */
    const char *details; /* the rest of its --help */
    ExitStatus (*run)(Words words, const LtStoreTypes *own_types);
} Command;

extern const Command lt_new_command;
extern const Command lt_gen_command;
extern const Command lt_why_command;
extern const Command lt_check_command;
extern const Command lt_show_command;
extern const Command lt_pack_command;
extern const Command lt_split_command;
extern const Command lt_page_command;

/* One argument of a command. A name that starts with "--" is a flag; any other is positional, and required.
 * Exactly one of the three destinations is set. */
typedef struct Argument {
    const char *name;
    const char **value;
    Words *values; /* all the words up to the next flag */
    bool *is_set;
    bool required;
} Argument;

/* Fills the destinations, or prints what is wrong and the usage line. */
bool lt_parse_arguments(const Command *command, Words words, const Argument *arguments, size_t count);

/* printf for text with names in it, which are escaped. Only a newline at the very end of the format starts a line. */
void lt_print_safely(FILE *stream, const char *format, ...) LT_PRINTF(2, 3);

/* Prints "path: cause", with the line and column if the error has them. Returns EXIT_FAULTS. */
ExitStatus lt_print_fault(const char *path, const LtError *error);

/* Shows how far a long job has come, if stderr is a terminal. The line is wiped when `done` reaches `total`. */
void lt_show_progress(const char *verb, size_t done, size_t total);

/* Wipes the progress line, ahead of a message. */
void lt_hide_progress(void);

#endif
