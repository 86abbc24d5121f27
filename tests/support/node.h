/* A type for testing the store. Its files are scripts, one word and argument to a line:
 *   need NAME, want NAME   a dependency            read PATH   another file
 *   bytes N                its memory              text WORD   its value
 *   steps N, uploads N     calls that are pending  fail        a decoding fault
 *   list PATTERN           the paths as its value  layers PATH each mount's text as its value; "bad" is a fault
 *   follow                 in `finish`, also needs the asset that its first dependency's value names
 *   gate                   decodes until the gate is opened or the load is cancelled */
#ifndef TESTING_NODE_H
#define TESTING_NODE_H

#include "support/heap.h"
#include "support/testing.h"

typedef struct Node {
    char text[64];
    const struct Node *dependencies[4];
    char *alive; /* allocated until `unload` */
} Node;

typedef struct NodeCounts {
    int prepared, decoded, uploads, finished, revived, discarded, unloaded;
    int at_gate, decoded_off_main, wrong_thread;
    int most_waiting; /* decoded and not yet discarded */
} NodeCounts;

extern const LtType node_type;
NodeCounts node_counts(void);
void open_gate(void);

/* What a test runs on. `workers` is the group's: each group runs with none and with two. */
extern int workers;
extern Reports reports;
extern const char *root;

/* A store with the node and data types over a new folder. `desc` may be NULL. Reports go to `reports` by default. */
LtStore *node_store(const LtStoreDesc *desc);

/* Destroys it, and checks that each load had its one discard, and each value its one unload. */
void close_node_store(LtStore *store);

/* Writes a script, and returns its id. */
const LtAsset *node(LtStore *store, const char *name, const char *script);
const LtAsset *node_id(LtStore *store, const char *name);
const Node *get_node(LtScope *scope, const LtAsset *id);

/* For a test that makes its own store: clears the counts and the reports, shuts the gate, and makes a new root. */
void reset_nodes(void);

#define run_with_and_without_workers(tests)                                                  \
    ((workers = LT_NO_WORKERS, cmocka_run_group_tests_name("no workers", tests, NULL, NULL)) \
         ? 1                                                                                 \
         : (workers = 2, cmocka_run_group_tests_name("two workers", tests, NULL, NULL)))

#endif
