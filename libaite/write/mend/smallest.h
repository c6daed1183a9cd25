/* What a repair may change: the failing command's target, and a little before it. */
#pragma once

#include "core/base/base.h"

/*
 * The commands that a model's reply puts in place of `failing`, a command of `test`. The reply may
 * repeat the step or the test around them. Fails if it changes anything else.
 */
cJSON *smallest_replacement(const cJSON *test, const cJSON *failing, const cJSON *reply,
			    struct error *err);
/*
 * Fails unless the replacement is small, and is aimed at what the old command was aimed at.
 * `previous` is the command before that, or NULL.
 */
int smallest_vet(const cJSON *previous, const cJSON *failing, const cJSON *replacement,
		 struct error *err);
