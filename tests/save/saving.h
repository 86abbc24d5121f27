/* A store with a save folder in a new home. */
#ifndef TESTING_SAVING_H
#define TESTING_SAVING_H

#include "support/testing.h"

extern LtStore *store;
extern LtScope *scope;
extern Reports reports;
extern const char *folder; /* the save folder's whole path */

void move_to_new_home(void);

/* One run of a game. Starting it clears the reports. `desc` may be NULL. */
void start_run(const LtStoreDesc *desc);
void end_run(void);

/* Writes a text, and gives the status that it comes to. */
LtStatus save(const char *name, const char *text);

/* A save's text, or the name of the status with which reading it fails. */
const char *load(const char *name);

/* The saves that match, and all names in the folder. Both are sorted, and each name is followed by `|`. */
const char *list(const char *pattern);
const char *files(void);

/* A save of a size that depends on its number, and that differs from the others in every byte. */
LtStatus write_numbered(const char *name, int number);

/* The number of such a save. The test fails unless it is whole. */
int read_numbered(const char *name);

#endif
