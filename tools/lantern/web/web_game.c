#include "web/web_game.h"

#include "dry_loading.h"
#include "gen/faults.h"
#include "scan/lexer.h"

/* Only an asset that may need another file has anything to tell, and the others are most of a game's bytes. */
static LtStatus find_uses(DryStore *dry, LtError *error) {
    LT_TRY(lt_dry_store_take_inventory(dry, error));
    bool *is_wanted = lt_allocate_zeroed(NULL, dry->inventory.list.count, sizeof *is_wanted);
    if (!is_wanted) return lt_fail_memory(error);
    for (size_t i = 0; i < dry->inventory.list.count; i++) {
        const LtTypeTool *tool = lt_dry_store_tool(dry->inventory.list.items[i].type);
        is_wanted[i] = !tool || tool->uses_other_files || tool->find_batch;
    }
    const LtStatus status = lt_dry_load_items(dry, is_wanted, error);
    lt_free(NULL, is_wanted);
    return status;
}

static LtStatus read_pack(WebGame *game, LtError *error) {
    LT_TRY(lt_file_open(game->dry.root, &game->pack, error));
    game->has_pack = true;
    LT_TRY(lt_zip_index_read(&game->index, &game->pack, NULL, &game->dry.vfs.limits, error));
    return find_uses(&game->dry, error);
}

ExitStatus lt_web_game_open(WebGame *game, Words sources) {
    DryStore *dry = &game->dry;
    if (!lt_dry_store_open(dry)) return EXIT_FAULTS;
    LtError error;
    if (read_pack(game, &error) != LT_OK) return lt_print_fault(dry->root, &error);
    if (!lt_ids_make(&game->ids, &dry->inventory, &dry->mount->config, NULL)) return lt_print_out_of_memory();
    return lt_catalog_make(&game->catalog, &game->ids, sources);
}

void lt_web_game_close(WebGame *game) {
    lt_catalog_free(&game->catalog);
    lt_ids_free(&game->ids);
    lt_zip_index_free(&game->index, NULL);
    if (game->has_pack) lt_file_close(&game->pack);
    if (game->dry.store) lt_dry_store_close(&game->dry);
}

/* The string that follows `.title =`, or that ends a call of InitWindow. NULL if the token starts neither. */
static Token *title_at(Token *token) {
    if (token->kind == '.' && lt_token_is(token + 1, "title") && token[2].kind == '=') return token + 3;
    if (!lt_token_is(token, "InitWindow") || token[1].kind != '(') return NULL;
    Token *title = token_inside(token + 1).end - 1;
    while (title[-1].kind == TOKEN_STRING) title--;
    return title;
}

void lt_web_game_title(const WebGame *game, LtBuffer *title) {
    const Nodes *reached = &game->catalog.game.reached;
    for (size_t i = 0; i < reached->count; i++) {
        const Range body = reached->items[i]->definition->body;
        for (Token *token = body.begin; range_has(body, token); token++) {
            Token *string = title_at(token);
            if (!string || string->kind != TOKEN_STRING) continue;
            lt_read_strings(string, title);
            return;
        }
    }
}
