/* Mending an action that the app now asks about before it obeys: "Are you sure?" */
#pragma once

#include "core/base/base.h"

/* Whether the replacement is the failing action with `dialog:accept`, or with one click after it.
 */
bool confirmation_offered(const cJSON *failing, const cJSON *failure, const cJSON *replacement);
/* Fails if that click says something graver than the action which it confirms. */
int confirmation_vet(const cJSON *failing, const cJSON *replacement, struct error *err);
/*
 * Fails unless the commands, as they ran, caused all that the lock knows `failing` to have caused.
 * `failing` points into `test`.
 */
int confirmation_check_effects(const cJSON *test, const cJSON *failing, const cJSON *ran,
			       const cJSON *result, struct error *err);
/* What lock_update() needs to forget those effects, which the confirming click has now. */
cJSON *confirmation_lock_note(const cJSON *test, const cJSON *failing);
void confirmation_forget_effects(cJSON *lock, const void *note);
