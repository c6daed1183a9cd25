/* The prompt of `aite debug` on a terminal. */
#pragma once

#include "core/settings/settings.h"

/* Takes the first request, for this socket. Returns the exit code of the test's last move. */
int prompt_attend(const struct settings *settings, int socket, cJSON *request, struct error *err);
