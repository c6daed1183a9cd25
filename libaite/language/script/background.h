/* The `background` line and --background: requests and busy states that are never waited for. */
#pragma once

#include "core/base/base.h"

/* Else it is a part of an address. */
bool background_is_target(const char *text);
/* {addresses, targets}, from the setting's list and the test's lines. NULL if a target is wrong. */
cJSON *background_gather(const cJSON *given, const cJSON *test, struct error *err);
