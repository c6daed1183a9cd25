/* The life of a program that serves an app for tests to run against. */
#pragma once

#include "core/settings/settings.h"

/*
 * With no operands, prints url and waits for an interrupt. Otherwise runs the operands as a command
 * whose base URL is url. Returns the exit code, or -1.
 */
int serving_hold(const char *url, const struct settings *settings, struct error *err);
