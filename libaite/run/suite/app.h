/* --serve: the app under test, started for a run and ended with it. */
#pragma once

#include "run/network/gateway.h"

/* Starts as {0}. */
struct app {
	pid_t keeper; /* 0 unless aite started it */
	int lifeline;
	int log;
};

/* Returns once the base URL answers. Does nothing without --serve, or if it answers already. */
int app_start(struct app *app, const struct settings *settings, const struct gateway *gateway,
	      struct error *err);
/* The end of what it has printed, masked; NULL if aite did not start it. */
char *app_output(const struct app *app, const struct mask *mask);
/* Returns once it and its children have ended. */
void app_stop(struct app *app);
