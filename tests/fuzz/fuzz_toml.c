#include "formats/toml.h"
#include "fuzz.h"
#include "types/list.h"
#include "vfs/config.h"

#include <stdlib.h>
#include <string.h>

static void check_value(const LtTomlValue *value, int depth) {
    size_t count = 0;
    for (const LtTomlValue *member = value->first; member; member = member->next, count++) {
        if ((member->key != NULL) != (value->kind == LT_TOML_TABLE)) abort();
        check_value(member, depth + 1);
    }
    if (count != value->count || depth > LT_TOML_MOST_DEPTH || value->text[value->text_size] != '\0') abort();
}

void fuzz_one(LtBytes input) {
    LtToml toml;
    LtError error;
    if (lt_toml_parse(input, NULL, &toml, &error) == LT_OK) {
        check_value(toml.root, 0);
        lt_toml_free(&toml);
    } else if (error.line < 1 || error.column < 1 || !*error.cause) {
        abort();
    }

    LtConfig config;
    if (lt_config_parse(input, &lt_built_in_rows, NULL, &config, &error) != LT_OK) return;
    LtSettings settings = {0};
    lt_config_apply(&config, "languages/de/ui/a.png", NULL, &settings);
    if (settings.option_count > LT_MOST_OPTIONS) abort();
    lt_config_free(&config);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const char *const seeds[] = {
        "[[asset]]\nmatch = ['ui/*.png', \"**\"]\nmipmaps = true\nfilter = 'point'\nid = 'A'\nlazy = false\n"
        "[[asset]]\nmatch = '*'\nsizes = [32, 96]\nchars = '32-126'\n[[asset]]\nmatch = '**'\ntype = 'own'\nx = 1.5\n"
        "[groups]\nskins = ['a']\n[scenes]\nlevel = 'b' # c\n",
        "a.b = {c = [1_0, 0xF, 0o7, 0b1, -1.5e+3, inf, nan], 'd' = 1979-05-27T07:32:00.5-07:00}\r\n"
        "s = \"\"\"\n\\u00E9\\U0001F600\\\n  \\t\"\"\"\"\nl = '''x''''\n[t.u]\n[[t.v]]\n[t.v.w]\nt = 07:32:00\n",
    };
    for (size_t i = 0; i < LT_COUNT(seeds); i++) add((LtBytes){(const unsigned char *)seeds[i], strlen(seeds[i])});
}
