/* The input is scanned as C and as C++, with what stands before a form feed as a header that both include. */
#include "fuzz.h"
#include "gen/warnings.h"
#include "scan/scan.h"

#include <stdlib.h>
#include <string.h>

static void add_source(Program *program, const char *path, LtBytes code, Source *header) {
    Source *source = lt_scan_add_source(program, path, code);
    if (!source || !PROGRAM_PUSH(program, &source->includes, header)) abort();
    for (Token *token = source->code.items + 1; token->kind != TOKEN_END; token++) {
        if (token->kind == TOKEN_INCLUDE) token->included = header;
        if (lt_token_is_any(token, "([{)]}") != (token->partner != 0) ||
            token[token->partner].partner != -token->partner)
            abort();
    }
}

void fuzz_one(LtBytes input) {
    LtInventoryItem items[] = {{.type = "texture", .name = "a.png", .path = "a.png"},
                               {.type = "texture", .name = "ui/b.png", .path = "ui/b.png"}};
    const LtInventory inventory = {.list = {.items = items, .count = LT_COUNT(items)}};
    const LtConfig config = {0};
    Ids ids;
    if (!lt_ids_make(&ids, &inventory, &config, NULL)) abort();

    Catalog catalog;
    lt_catalog_init(&catalog, &ids);
    const unsigned char *feed = input.size ? memchr(input.data, '\f', input.size) : NULL;
    const size_t header_size = feed ? (size_t)(feed - input.data) : 0;
    const LtBytes code = {feed ? feed : input.data, input.size - header_size};
    Source *header = lt_scan_add_source(&catalog.program, "a.h", (LtBytes){input.data, header_size});
    add_source(&catalog.program, "a.c", code, header);
    add_source(&catalog.program, "a.cpp", code, header);
    if (!lt_catalog_fill(&catalog)) abort();
    lt_warn_of_globals(&catalog);
    lt_warn_of_pasting(&catalog);
    lt_catalog_free(&catalog);
    lt_ids_free(&ids);
}

void fuzz_seeds(void (*add)(LtBytes seed)) {
    static const char *const seeds[] = {
        "#define T(n) TEX_##n\n#define N \"s\\x41\"\nstatic inline void h(void) { T(A); }\n\f#include \"a.h\"\n"
        "LtTextureId g, (*p)(int); typedef struct { LtTextureId i; } S; S s; void set(LtTextureId i) { g = i; }\n"
        "void f(int a) {\n#ifdef A\n if (a) {\n#elif 0\n#else\n while (g) {\n#endif\n s.i = TEX_A; set(TEX_UI_B); h(); "
        "} }\n"
        "const LtSceneDef w = {N}, l[] = {{.name = \"l\", .parent = &w, .draw = f}};\n"
        "int main(void) { lt_acquire(&(LtSceneDef){\"x\"}, g); /* c */ }",
        "namespace n::m { template <class T> struct B { virtual void d(); T t{TEX_A}; operator int(); }; }\n\f"
        "using namespace n; namespace u = assets::ui; using E = m::B<int>; extern \"C\" { enum class K : int { k }; }\n"
        "class D final : public lt::Scene, E { public: static constexpr auto name = \"d\"; using Parent = D; D(); "
        "~D();\n"
        " friend void x() {} void draw() override { for (auto &e : v) e->d(); this->t; R\"x()x\"; } };\n"
        "D::D() : E{}, t(u::B) {} void m::B<int>::d() try {} catch (...) {} M(a) D o(1);",
    };
    for (size_t i = 0; i < LT_COUNT(seeds); i++) add((LtBytes){(const unsigned char *)seeds[i], strlen(seeds[i])});
}
