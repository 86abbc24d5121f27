/* The plain `lantern` tool, which knows only the built-in types. */
#include <lantern/tool.h>

int main(int argc, char **argv) {
    return lt_tool_main(argc, argv, NULL, 0);
}
