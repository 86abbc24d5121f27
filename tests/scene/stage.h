/* A scene stack whose scenes write down each callback. */
#ifndef TESTING_STAGE_H
#define TESTING_STAGE_H

#include "support/node.h"

extern LtStore *store;
extern LtSceneStack *stack;

/* The callbacks of a scene. If its arguments are a string, `load` acquires the node of that name. */
void on_load(LtScene *scene);
void on_enter(LtScene *scene);
void on_update(LtScene *scene);
void on_draw(LtScene *scene);
void on_resume(LtScene *scene);
void on_leave(LtScene *scene);
void on_unload(LtScene *scene);
#define RECORDED                                                                                         \
    .state_size = sizeof(int), .load = on_load, .enter = on_enter, .update = on_update, .draw = on_draw, \
    .leave = on_leave, .unload = on_unload, .resume = on_resume

/* Runs a frame of an eighth of a second, and returns its callbacks, as "a.update a.draw". */
const char *frame(void);

/* What has been written down since the last time. */
const char *take_calls(void);
LtScene *top(void);
void close_stage(void);

#endif
