/* What the scan finds in C and C++, and what it warns of. */
#include "game.h"

#define LETTERS "a.png b.png c.png d.png e.png f.png g.png h.png"
#define SCENE(name) "const LtSceneDef " #name "_scene = {.name = \"" #name "\", .draw = " #name "};\n"

static const char *scan_one(const char *file, const char *code) {
    const char *game = make_game(LETTERS);
    write_text(game, file, code);
    return scan_game(game);
}

TEST(helpers_are_followed_across_files_and_stop_at_other_scenes) {
    const char *game = make_game(LETTERS);
    write_text(game, "hud.c",
               "void hud(LtScope *s) { icon(s); } void icon(LtScope *s) { use(TEX_B); hud(s); }\n"
               "void unused(void) { use(TEX_H); }");
    write_text(game, "level.c",
               "void level(LtScene *s) { use(TEX_A); hud(s->assets); go(s, &win_scene); }\n" SCENE(level));
    write_text(game, "win.c", "void win(LtScene *s) { use(TEX_C); go(&level_scene); go(&win_scene); }\n" SCENE(win));
    write_text(game, "main.c",
               "static void cursor(LtGame *g) { use(TEX_D); }\n"
               "int main(void) { run(&(LtGameDesc){.first_scene = &level_scene, .end_frame = cursor}); }");
    assert_string_equal(scan_game(game), "level: TEX_A TEX_B -> win\nwin: TEX_C -> level\nmain: TEX_D\n");
}

TEST(static_names_stay_in_their_file) {
    const char *game = make_game(LETTERS);
    write_text(game, "a.c",
               "#define ICON TEX_C\nstatic void draw(void);\nvoid one(void) { draw(); use(ICON); }\n"
               "static void draw(void) { use(TEX_A); }\n" SCENE(one));
    write_text(game, "b.c",
               "#define ICON TEX_D\nstatic void draw(void) { use(TEX_B, ICON); }\n"
               "void two(void) { draw(); }\n" SCENE(two));
    write_text(game, "c.c", "void draw(void) { use(TEX_E); }");
    write_text(game, "d.c", "void three(void) { void draw(void); draw(); use(ICON); }\n" SCENE(three));
    assert_string_equal(scan_game(game), "one: TEX_A TEX_C\ntwo: TEX_B TEX_D\nthree: TEX_E\n");
}

TEST(tables_macros_and_function_pointers_are_followed) {
    assert_string_equal(scan_one("a.c",
                                 "static const LtTextureId tiles[] = {TEX_A, [3] = TEX_B}, spare[] = {TEX_H};\n"
                                 "static void bat(void) { use(TEX_C); }\n"
                                 "static void rat(void) { use(TEX_D); }\n"
                                 "static void cat(void) { use(TEX_F); }\n"
                                 "static const struct { void (*draw)(void); } kinds[] = {{bat}, {.draw = &bat}};\n"
                                 "static void (*const moves[])(void) = {rat};\n"
                                 "void (*pick(int i))(void) { return cat; }\n"
                                 "#define GLOW(x) \\\n  do { use(TEX_E, x); } while (0)\n"
                                 "void s(void) { GLOW(tiles[0]); kinds[0].draw(); moves[0](); pick(1)(); }\n" SCENE(s)),
                        "s: TEX_A TEX_B TEX_C TEX_D TEX_E TEX_F\n");
}

TEST(comments_strings_fields_and_locals_are_not_mentions) {
    assert_string_equal(scan_one("a.c", "void menu(void) { use(TEX_B); }\nvoid boss(void) { use(TEX_C); }\n"
                                        "void item(void) { use(TEX_D); }\nvoid late(void) { use(TEX_E); }\n"
                                        "void s(Game *boss) { /* TEX_F */ // TEX_F \\\n TEX_F\n"
                                        "  puts(\"TEX_F \\\" TEX_F /*\"); char q = '\"'; use(TEX_A);\n"
                                        "  boss->menu = (Thing){.menu = 1}.menu; struct menu *m; goto menu; menu: ;\n"
                                        "  Item *item = 0; use(item);\n"
                                        "  for (int late = 0; late < 2; late++) { use(late); } late(); }\n" SCENE(s)),
                        "s: TEX_A TEX_E\n");
}

TEST(products_are_not_taken_for_declarations) {
    assert_string_equal(scan_one("a.c", "int wide(void) { return use(TEX_A); }\nconst int n = sizeof TEX_B;\n"
                                        "void s(int x) { f(x * wide(), x * n); }\n" SCENE(s)),
                        "s: TEX_A TEX_B\n");
}

TEST(default_arguments_and_calls_after_a_bare_macro_are_mentions) {
    assert_string_equal(scan_one("a.cpp", "#define EACH for (;;)\nvoid button(int x, LtTextureId face = TEX_A);\n"
                                          "void b() { use(TEX_B); } void c() { use(TEX_C); }\n"
                                          "void s() { button(1); EACH b(); ZoneScoped\n c(); }\n" SCENE(s)),
                        "s: TEX_A TEX_B TEX_C\n");
}

TEST(branches_that_each_open_or_close_a_brace_are_survived) {
    static const char *const functions[] = {
        "void s(void) {\n#ifdef A\n if (x) { use(TEX_A);\n#else\n if (y) { use(TEX_B);\n#endif\n }\n}\n",
        "#ifdef A\nvoid s(int x) { use(TEX_A);\n#else\nvoid s(void) { use(TEX_B);\n#endif\n}\n",
        "#ifndef A\nvoid s(int x) { use(TEX_A);\n#else\nvoid s(void) { use(TEX_B);\n#endif\n}\n",
        "void s(void) {\n#if A\n use(TEX_A); }\n#elif B\n use(TEX_B); }\n#else\n }\n#endif\n",
        "void s(void) {\n#ifndef A\n if (x) {\n#endif\n use(TEX_A);\n#if !defined(A)\n }\n#endif\n use(TEX_B);\n}\n",
        "void s(void) {\n#ifdef A\n if (x) {\n#endif\n#ifdef B\n if (y) {\n#endif\n use(TEX_A); }\n use(TEX_B);\n}\n",
        "void s(void) {\n if (x) {\n#ifdef A\n }\n#endif\n#ifdef B\n }\n#endif\n use(TEX_A, TEX_B);\n}\n",
        "void s(void) {\n#if 0\n it's { TEX_C\n#if 1\n#else\n#endif\n#else\n use(TEX_A,\n#endif\n TEX_B);\n}\n",
        "void s(void) {\n#if 1\n use(TEX_A, TEX_B);\n#else\n use(TEX_C);\n#endif\n}\n",
        ("#ifdef __cplusplus\nextern \"C\" {\n#endif\nvoid s(void) { use(TEX_A, TEX_B); }\n#ifdef "
         "__cplusplus\n}\n#endif\n"),
    };
    for (size_t i = 0; i < LT_COUNT(functions); i++) {
        const char *code = format("%svoid other(void) {\n use(TEX_H);\n}\n" SCENE(s) SCENE(other), functions[i]);
        const char *found = scan_one("a.c", code);
        if (strcmp(found, "s: TEX_A TEX_B\nother: TEX_H\n") != 0) fail_msg("%s gave\n%s", functions[i], found);
    }
}

TEST(definitions_are_found_behind_attributes_and_macros) {
    assert_string_equal(scan_one("a.c",
                                 "#define HOOK(name) static void name(LtScene *scene)\n"
                                 "HOOK(one) { use(TEX_A); }\n"
                                 "DECLARE(Thing)\nAPI(void) two(void) { use(TEX_B); }\n"
                                 "static inline __attribute__((unused)) struct P three(int class) { use(TEX_C); }\n"
                                 "enum Kind (four)(int new) { use(TEX_D); }\n"
                                 "static struct P five = {TEX_E}, six __attribute__((used)) = {TEX_F};\n"
                                 "void s(void) { one(0); two(); three(1); four(2); use(five, six); }\n" SCENE(s)),
                        "s: TEX_A TEX_B TEX_C TEX_D TEX_E TEX_F\n");
}

TEST(headers_are_read_as_each_file_sees_them) {
    const char *game = make_game(LETTERS);
    write_text(game, "one/skin.h", "static const LtTextureId skin = TEX_A;\n");
    write_text(game, "two/skin.h", "static const LtTextureId skin = TEX_B;\n");
    write_text(game, "common.h", "#pragma once\n#define FRAME() own()\nstatic inline void box(void) { use(TEX_E); }");
    write_text(game, "two/tiles.txt", "TEX_F, TEX_G");
    write_text(game, "one/a.c",
               "#include \"skin.h\"\n#include <common.h>\nstatic void own(void) { use(TEX_C); }\n"
               "void one(void) { use(skin); FRAME(); box(); }\n" SCENE(one));
    write_text(game, "two/b.c",
               "#include \"skin.h\"\n#include \"../common.h\"\nstatic void own(void) { use(TEX_D); }\n"
               "static const LtTextureId all[] = {\n#include \"tiles.txt\"\n};\n"
               "void two(void) { use(skin, all); FRAME(); }\n" SCENE(two));
    assert_string_equal(scan_game(game), "one: TEX_A TEX_C TEX_E\ntwo: TEX_B TEX_D TEX_F TEX_G\n");
}

TEST(sources_may_be_utf16_or_have_stray_bytes) {
    const char *game = make_game(LETTERS);
    LtBuffer wide = {0};
    lt_buffer_append_le(&wide, 0xFEFF, 2);
    for (const char *c = "#define X \\\r\n TEX_A\r\nvoid s(void) { X; latin(); }\r\n" SCENE(s); *c; c++) {
        lt_buffer_append_le(&wide, (unsigned char)*c, 2);
    }
    write_file(game, "a.c", wide.data, wide.size);
    lt_buffer_free(&wide);
    write_text(game, "b.c", "\xEF\xBB\xBF#define Y TEX_B\r// caf\xE9\rvoid latin(void) { Y; }");
    assert_string_equal(scan_game(game), "s: TEX_A TEX_B\n");
}

TEST(scenes_are_found_in_every_form) {
    assert_string_equal(
        scan_one("a.c",
                 "void a(void) { use(TEX_A); } void b(void) { use(TEX_B); } void c(void) { use(TEX_C); }\n"
                 "#define NAME \"by \" \"macro\\x21\"\nstatic const LtSceneDef world;\n"
                 "static LtSceneDef const world = {.draw = a, .name = NAME}, second = {\"second\", &world, 0, b};\n"
                 "const struct LtSceneDef all[] = {[0] = {.name = \"x\", .draw = b}, {.name = \"y\", .draw = c}};\n"
                 "const LtSceneDef *const pointers[] = {&world, &second};\n"
                 "int main(void) { const LtSceneDef local = {.name = \"local\", .parent = &second, .draw = c};\n"
                 "  if (sizeof(LtSceneDef)) { run(&(const LtSceneDef){.name = \"literal\", .draw = a}, TEX_D); } }"),
        "by macro!: TEX_A\nsecond(by macro!): TEX_B\nx: TEX_B\ny: TEX_C\nlocal(second): TEX_C\nliteral: TEX_A\n"
        "main: TEX_D\n");
}

TEST(groups_and_listed_patterns_are_expanded_without_lazy_assets) {
    const char *game = make_game("a.png big.png skins/red.png skins/huge.png levels/1.txt levels/2.txt");
    write_text(game, "assets/lantern.toml",
               "[[asset]]\nmatch = ['big.png', '**/huge.png', 'levels/2.txt']\nlazy = true\n"
               "[groups]\nskins = ['skins/*']\n[scenes]\ns = ['levels/*', 'a.png']\n");
    write_text(game, "a.c", "void s(void) { use(TEX_A, TEX_BIG, GROUP_SKINS); }\n" SCENE(s));
    assert_string_equal(scan_game(game), "s: TEX_A DATA_LEVELS_1 TEX_SKINS_RED\n");
}

TEST(methods_are_resolved_by_class) {
    const char *game = make_game(LETTERS);
    write_text(game, "things.hpp",
               "namespace game { class Hud { public: void draw() const; };\n"
               "struct Boss { void draw() { use(TEX_B); roar(); } void roar(); void idle(); };\n"
               "struct World { Hud hud; std::vector<Boss> bosses; Boss &first(); }; }");
    write_text(game, "things.cpp",
               "#include \"things.hpp\"\nusing namespace game;\nvoid roar() { use(TEX_H); }\n"
               "void Hud::draw() const { use(TEX_A); }\nvoid game::Boss::roar() { use(TEX_C); }\n"
               "void Boss::idle() { use(TEX_G); }\nBoss &World::first() { return bosses[0]; }");
    write_text(game, "z.cpp",
               "#include \"things.hpp\"\nstatic game::World world;\n"
               "void one(LtScene *) { world.hud.draw(); }\n" SCENE(one) "void two(LtScene *) { world.first().draw(); "
                                                                        "}\n" SCENE(two) "void three(game::Hud *hud, "
                                                                                         "game::Boss &) { hud->draw(); "
                                                                                         "}\n" SCENE(
                                                                                             three) "void "
                                                                                                    "four(std::vector<"
                                                                                                    "game::Boss> &all) "
                                                                                                    "{ for (auto &each "
                                                                                                    ": all) "
                                                                                                    "each.draw(); "
                                                                                                    "}\n" SCENE(four));
    assert_string_equal(scan_game(game), "one: TEX_A\ntwo: TEX_B TEX_C\nthree: TEX_A\nfour: TEX_B TEX_C\n");
}

TEST(an_object_brings_its_constructor_fields_and_overrides) {
    assert_string_equal(
        scan_one("a.cpp",
                 "struct Enemy { virtual ~Enemy() = default; virtual void draw() { use(TEX_A); } };\n"
                 "struct Bat final : public Enemy { void draw() { use(TEX_B); } LtTextureId id{TEX_C}; };\n"
                 "class Rat : Enemy { int x, y; public: Rat(int a); ~Rat(); void operator()() { use(TEX_F); } };\n"
                 "Rat::Rat(int a) : Enemy{}, x{a}, y(use(TEX_D)) {}\nRat::~Rat() { use(TEX_E); }\n"
                 "template <class T, int N = 2> struct Pool { T items[N]; void all() { items[0].draw(); } };\n"
                 "static Sprite logo(TEX_G);\nvoid prototype(Rat);\n"
                 "void one(LtScene *) { auto bat = std::make_unique<Bat>(); }\n" SCENE(
                     one) "void two(LtScene *) { "
                          "Pool<Rat> rats; rats.all(); "
                          "}\n" SCENE(two) "void "
                                           "three(Rat "
                                           "*rat) { "
                                           "use(logo, "
                                           "R\"x(TEX_H "
                                           ")\" )x\", "
                                           "1'000); "
                                           "}\n" SCENE(three)),
        "one: TEX_B TEX_C\ntwo: TEX_A TEX_D TEX_E TEX_F\nthree: TEX_G\n");
}

TEST(namespaces_keep_names_apart) {
    const char *game = make_game("a.png b.png c.png d.png ui/icon.png ui/x.png map/icon.png map/y.png");
    write_text(game, "a.cpp",
               "namespace { void draw() { use(TEX_A); } }\n"
               "namespace title::parts { void draw() { use(TEX_B, assets::ui::ICON); } }\n"
               "namespace level { void draw() { use(::assets::C); } void all() { draw(); } }\n"
               "namespace tp = title::parts;\nvoid one() { draw(); tp::draw(); }\n" SCENE(
                   one) "void two() { level::all(); namespace ui = assets::ui; use(ui::X); }\n" SCENE(two));
    write_text(game, "b.cpp",
               "using namespace assets::map;\nusing assets::D;\n"
               "namespace { void draw() { use(ICON, D); } }\nvoid three() { draw(); }\n" SCENE(three));
    assert_string_equal(scan_game(game),
                        "one: TEX_A TEX_B TEX_UI_ICON\ntwo: TEX_C TEX_UI_X\nthree: TEX_D TEX_MAP_ICON\n");
}

TEST(classes_and_lambdas_are_scenes) {
    assert_string_equal(
        scan_one("a.cpp", "class Level;\nstruct World : lt::Scene { static constexpr const char *name = \"world\";\n"
                          "  World() { use(TEX_A); } void hud() { use(TEX_B); } };\n"
                          "struct Menu : lt::Scene { void draw() override { use(TEX_C); } };\n"
                          "struct Title : Menu { static constexpr char name[] = \"title\"; void update() override; };\n"
                          "class Level : public lt::Scene { public: static constexpr auto name = \"level\";\n"
                          "  using Parent = World; static void load(LtScene *) { use(TEX_E); }\n"
                          "  void draw() override { parent<World>().hud(); use(TEX_D); } };\n"
                          "void Title::update() { switch_to<Level>(); for (auto &b : buttons) b.draw(); }\n"
                          "const LtSceneDef old = [] { LtSceneDef d{}; d.name = \"old\";\n"
                          "  d.draw = [](LtScene *) { use(TEX_F); }; return d; }();\n"
                          "int main() { desc.first_scene = &lt::scene_def<Title>; run(&old); }"),
        "world: TEX_A\ntitle: TEX_C -> level\nlevel(world): TEX_B TEX_D TEX_E\nold: TEX_F\n");
}

#define DRAWS_SKIN "void level(LtScene *s) { use(skin); }\n" SCENE(level) SCENE(menu)

TEST(an_id_in_a_global_is_warned_of_with_the_line_to_add) {
    const char *found = scan_one("a.c", "LtTextureId skin = TEX_A;\nvoid menu(void) {\n skin = TEX_B;\n}\n" DRAWS_SKIN);
    assert_contains(found, "a.c:3: the scan cannot follow an id through the global 'skin' (");
    assert_contains(found, "a.c:1), so the scene 'level' does not preload TEX_B;");
    assert_contains(found, "level = [\"b.png\"]");

    static const char *const others[] = {
        "LtTextureId skin; const LtTextureId all[] = {TEX_A, TEX_B};\nvoid menu(int i) { skin = all[i]; }\n",
        "LtTextureId skin; void set(int n, LtTextureId id) { skin = id; }\nvoid menu(void) { set(1, TEX_B); }\n",
        "LtTextureId skin;\nvoid menu(void) { skin = lt_texture_id(store, saved); }\n",
        "struct { LtTextureId id; } g;\nvoid menu(void) { g.id = TEX_B; }\n#define skin g.id\n",
        ("struct { const Skin *p; } g; const Skin all[] = {{TEX_B}};\nvoid menu(void) { g.p = &all[0]; }\n#define skin "
         "g.p->id\n"),
        "LtTextureId skin; void menu(void) {}\nvoid choose(LtTextureId id) { skin = id; }\n",
        ("Hook skin[4]; void on(F f) { skin[n++] = (Hook){1, f}; } void b(void) { TEX_B; }\nvoid menu(void) { on(b); "
         "}\n"),
        "Hook skin; void b(void) { use(TEX_B); }\nvoid menu(void) { skin = [] { b(); }; }\n",
        "void (*skin)(void); void boss(void) { use(TEX_B); }\nvoid menu(void) { skin = boss; }\n",
        "Hook skin; void on(Hook h) { skin = h; } void b(void) { use(TEX_B); }\nvoid menu(void) { on(&b); }\n",
    };
    for (size_t i = 0; i < LT_COUNT(others); i++) {
        assert_contains(scan_one("a.c", format("%s" DRAWS_SKIN, others[i])), "a.c:2: the scan cannot follow");
    }
}

TEST(globals_that_lose_nothing_are_not_warned_of) {
    static const char *const harmless[] = {
        "LtTextureId skin = TEX_A; void menu(void) { if (skin == TEX_B) return; }\n",
        "LtTextureId skin = TEX_A; void menu(void) { skin = NULL; skin = TEX_A; }\n",
        "Texture2D skin; void menu(void) { skin = lt_texture(scope, TEX_B); }\n",
        "int skin; const Skin all[] = {{TEX_A, 1}}; void menu(void) { skin = all[0].price + sizeof(all); }\n",
        "int skin; const LtTextureId all[] = {TEX_A}; void menu(void) { skin = sizeof all / sizeof all[0]; }\n",
        "const LtSceneDef *skin; void menu(void) { use(TEX_B); skin = &menu_scene; }\n",
        "LtTextureId skin; void menu(void) { skin = TEX_B; } int main(void) { use(TEX_B); }\n",
        "LtTextureId skin; void menu(void) { LtTextureId skin; skin = TEX_B; }\n",
        ("LtTextureId skin; void menu(void) { skin = TEX_B; } void load(LtScene *s) { lt_acquire(s->assets, skin); }\n"
         "const LtSceneDef again = {.name = \"level\", .load = load};\n"),
        ("LtTextureId skin[4]; void menu(void) {}\n"
         "void load(LtScene *s) { lt_acquire(s->assets, skin[i] = lt_texture_id(store, name(i))); }\n"
         "const LtSceneDef again = {.name = \"level\", .load = load};\n"),
        ("LtTextureId skin; void menu(void) {}\n"
         "void load(LtScene *s) { LtTextureId id = lt_texture_id(store, n); lt_asset_wait(s->assets, id); skin = id; "
         "}\n"
         "const LtSceneDef again = {.name = \"level\", .load = load};\n"),
    };
    for (size_t i = 0; i < LT_COUNT(harmless); i++) {
        assert_lacks(scan_one("a.c", format("%s" DRAWS_SKIN, harmless[i])), "a.c:");
    }
    const char *game = make_game(LETTERS);
    write_text(game, "a.c", "LtTextureId skin; void menu(void) { skin = TEX_B; }\n" DRAWS_SKIN);
    write_text(game, "assets/lantern.toml", "scenes.level = ['b.png']");
    assert_lacks(scan_game(game), "a.c:");
}

TEST(pasting_is_warned_of_only_where_it_may_hide_an_asset) {
    assert_contains(scan_one("a.c", "\n#define T(n) TEX_##n\nvoid s(void) { use(T(A)); }\n" SCENE(s)),
                    "a.c:2: the scan cannot follow token pasting, so it misses names such as TEX_A where T is used");
    assert_contains(scan_one("a.c", "#define CAT(a, b) a##b\nvoid s(void) { use(CAT(TEX_, A)); }\n" SCENE(s)),
                    "a.c:1: ");
    assert_contains(scan_one("a.c", "#define DRAW(n) n##_draw()\nvoid bat_draw(void) { use(TEX_A); }\n"
                                    "void s(void) { DRAW(bat); }\n" SCENE(s)),
                    "such as bat_draw");
    assert_string_equal(scan_one("a.c",
                                 "#define LOG(f, ...) printf(f, ##__VA_ARGS__)\n#define K(n) KEY_##n\n"
                                 "#define CAT(a, b) a##b\n#define GET(n) get_##n()\nint get_x(void) { return 1; }\n"
                                 "void s(void) { LOG(\"\", K(A), CAT(x, 1), GET(x), TEX_A); }\n" SCENE(s)),
                        "s: TEX_A\n");
}

TEST(a_scene_without_a_literal_name_or_with_anothers_is_warned_of) {
    assert_contains(scan_one("a.c", "\n#define DEFINE(n) const LtSceneDef n##_scene = {.name = #n}\nDEFINE(s);"),
                    "a.c:2: the scan cannot tell this scene's name");
    const char *game = make_game(LETTERS);
    write_text(game, "a.c", "#if A\n" SCENE(s) "#else\n" SCENE(s) "#endif\n");
    assert_string_equal(scan_game(game), "s:\n");
    write_text(game, "b.c", SCENE(s));
    assert_contains(scan_game(game), "a.c:2 is also called 's'");
}

TEST(circles_and_deep_nesting_end) {
    LtBuffer code = {0};
    lt_buffer_append_string(&code, "struct A : B { void f(); }; struct B : A {}; using C = D; using D = C; C c;\n"
                                   "const LtSceneDef x = {\"x\", &y, c.f()}, y = {\"y\", &x, TEX_A};\n");
    lt_buffer_append_string(
        &code, "struct T { T::template U<int> id, template <> other; } t; void f() { t.id = t.other = 0; }\n");
    lt_buffer_append_string(&code, "void g() struct U {} {}\n");
    for (int i = 0; i < 20000; i++) lt_buffer_append_string(&code, "#if X\nnamespace n { struct S { a<(\n");
    assert_string_equal(scan_one("a.cpp", lt_buffer_string(&code)), "x(y):\ny: TEX_A -> x\n");
    lt_buffer_free(&code);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(helpers_are_followed_across_files_and_stop_at_other_scenes),
        cmocka_unit_test(static_names_stay_in_their_file),
        cmocka_unit_test(tables_macros_and_function_pointers_are_followed),
        cmocka_unit_test(comments_strings_fields_and_locals_are_not_mentions),
        cmocka_unit_test(products_are_not_taken_for_declarations),
        cmocka_unit_test(default_arguments_and_calls_after_a_bare_macro_are_mentions),
        cmocka_unit_test(branches_that_each_open_or_close_a_brace_are_survived),
        cmocka_unit_test(definitions_are_found_behind_attributes_and_macros),
        cmocka_unit_test(headers_are_read_as_each_file_sees_them),
        cmocka_unit_test(sources_may_be_utf16_or_have_stray_bytes),
        cmocka_unit_test(scenes_are_found_in_every_form),
        cmocka_unit_test(groups_and_listed_patterns_are_expanded_without_lazy_assets),
        cmocka_unit_test(methods_are_resolved_by_class),
        cmocka_unit_test(an_object_brings_its_constructor_fields_and_overrides),
        cmocka_unit_test(namespaces_keep_names_apart),
        cmocka_unit_test(classes_and_lambdas_are_scenes),
        cmocka_unit_test(an_id_in_a_global_is_warned_of_with_the_line_to_add),
        cmocka_unit_test(globals_that_lose_nothing_are_not_warned_of),
        cmocka_unit_test(pasting_is_warned_of_only_where_it_may_hide_an_asset),
        cmocka_unit_test(a_scene_without_a_literal_name_or_with_anothers_is_warned_of),
        cmocka_unit_test(circles_and_deep_nesting_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
