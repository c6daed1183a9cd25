/* The commands of the script language. Each returns 0, or -1 after fail(). */
#pragma once

#include "run/execution.h"

/* navigate.c */
int command_goto(struct execution *x);
int command_reload(struct execution *x);
int command_history(struct execution *x);
/* pointer.c, drag.c, scroll.c */
int command_click(struct execution *x);
int command_hover(struct execution *x);
int command_drag(struct execution *x);
int command_scroll(struct execution *x);
/* type.c, press.c */
int command_type(struct execution *x);
int command_press(struct execution *x);
/* select.c, tick.c, upload.c */
int command_select(struct execution *x);
int command_tick(struct execution *x);
int command_upload(struct execution *x);
/* switch.c, visitor.c */
int command_switch_tab(struct execution *x);
int command_close_tab(struct execution *x);
int command_as(struct execution *x);
/* verify.c, capture.c */
int command_verify(struct execution *x);
int command_wait(struct execution *x);
int command_capture(struct execution *x);
/* request.c */
int command_request(struct execution *x);
int command_call(struct execution *x);
/* network/mock.c */
int command_mock(struct execution *x);
int command_unmock(struct execution *x);
int command_connection(struct execution *x);
/* storage.c, surroundings.c */
int command_store(struct execution *x);
int command_clear(struct execution *x);
int command_clock(struct execution *x);
/* picture.c, accessible.c */
int verify_picture(struct execution *x);
int verify_accessible(struct execution *x);
