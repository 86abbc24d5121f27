/* The start of the tool: picks a command. */
#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "command.h"
#include "types/list.h"

#include <lantern/tool.h>

#include <stdio.h>

static const Command *const commands[] = {
    &lt_new_command,   &lt_gen_command,  &lt_why_command,
#if LT_HAS_RAYLIB
    &lt_check_command, &lt_show_command, &lt_pack_command, &lt_split_command, &lt_page_command,
#endif
};

static void print_usage(FILE *stream) {
    fputs("Lantern: assets and scenes for raylib games.\n\n", stream);
    for (size_t i = 0; i < LT_COUNT(commands); i++) {
        fprintf(stream, "  lantern %s %s\n      %s\n", commands[i]->name, commands[i]->usage, commands[i]->summary);
    }
    fputs("\n'lantern COMMAND --help' says more. Exit status: 0 fine, 1 the input has faults, 2 wrong usage.\n",
          stream);
}

static bool asks_for_help(const char *word) {
    return lt_word_index("--help -h", word) >= 0;
}

static ExitStatus run_command(const Command *command, Words words, const LtStoreTypes *own_types) {
    for (size_t i = 0; i < words.count; i++) {
        if (!asks_for_help(words.items[i])) continue;
        printf("usage: lantern %s %s\n\n%s\n\n%s", command->name, command->usage, command->summary, command->details);
        return EXIT_FINE;
    }
    return command->run(words, own_types);
}

static ExitStatus run(Words words, const LtStoreTypes *own_types) {
    if (words.count == 0) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    const char *name = words.items[0];
    if (asks_for_help(name) || lt_text_equal(name, "help")) {
        print_usage(stdout);
        return EXIT_FINE;
    }
    if (lt_text_equal(name, "--version")) {
        puts("lantern " LT_VERSION);
        return EXIT_FINE;
    }

    LtNearest nearest = {.wanted = name};
    for (size_t i = 0; i < LT_COUNT(commands); i++) {
        if (lt_text_equal(name, commands[i]->name)) {
            return run_command(commands[i], (Words){words.items + 1, words.count - 1}, own_types);
        }
        lt_nearest_offer(&nearest, commands[i]->name);
    }
    fprintf(stderr, "lantern: unknown command '%s'; try 'lantern %s'\n", name, nearest.best ? nearest.best : "--help");
    return EXIT_USAGE;
}

static int run_and_flush(int count, char **arguments, void *own_types) {
    const ExitStatus status = run((Words){arguments + 1, count > 0 ? (size_t)count - 1 : 0}, own_types);
    if (fflush(stdout) == 0) return (int)status;
    perror("lantern: standard output");
    return EXIT_FAULTS;
}

/* NULL if the tool can take the type beside those before it. */
static const char *why_refused(const LtType *const *types, size_t number) {
    if (!types || !types[number] || !types[number]->name) return "is NULL, or has no name";
    if (lt_type_row_named(&lt_built_in_rows, types[number]->name)) return "has the name of a built-in type";
    for (size_t i = 0; i < number; i++) {
        if (types[i] != types[number] && lt_text_equal(types[i]->name, types[number]->name))
            return "has the name of an earlier one";
    }
    return NULL;
}

int lt_tool_main(int argc, char **argv, const LtType *const *types, size_t type_count) {
    for (size_t i = 0; i < type_count; i++) {
        const char *cause = why_refused(types, i);
        if (!cause) continue;
        fprintf(stderr, "lt_tool_main: types[%zu] %s; give each type a name of its own\n", i, cause);
        return EXIT_USAGE;
    }
    /* That variable is meant for the game. Here every fault is to be listed. */
    lt_environment_remove("LANTERN_STRICT");
    LtStoreTypes own_types = {.items = (const LtType **)types, .count = type_count};
    return lt_run_command_line(run_and_flush, argc, argv, &own_types);
}
