/*
 * Being asked to stop: by SIGINT, SIGTERM or SIGHUP, or by the wrapper going away.
 * The wrapper holds a pipe open and names its other end in AITE_LIFELINE, which works even when
 * the wrapper is killed outright.
 */
#pragma once

#include <stdbool.h>

/* Turns the three signals into a pending interrupt. */
void interrupt_catch(void);
/* Also counts the wrapper's end as an interrupt. For programs that do the long work. */
void interrupt_follow_wrapper(void);
/* The same, and so does the reader of stdout leaving. */
void interrupt_follow_reader(void);
/* First thing in a forked child that is to stop when its parent would. */
void interrupt_after_fork(void);

/* Readable once an interrupt is pending, for poll(2); -1 before interrupt_catch(). */
int interrupt_fd(void);
bool interrupt_pending(void);
void interrupt_await(void);
/* The signal that was caught, or 0. */
int interrupt_signal(void);

/* Sets a pending interrupt aside, for cleaning up, until it is restored. A second one counts. */
bool interrupt_set_aside(void);
void interrupt_restore(void);
