/* SCRIPT.lock.json: what each target looked like on a green run, and what each action caused. */
#pragma once

#include "core/base/base.h"

enum {
	LOCK_VERSION = 1
};

char *lock_path(const char *script);
/* An empty lock when the script has none. A damaged, conflicted or newer one is an error. */
cJSON *lock_read(const char *script, struct error *err);
/* Sorted, with one line for each element and each effect. */
char *lock_print(const cJSON *lock);
/* Whether `steps` has the shape of one test's part of a lock. */
bool lock_steps_are_sound(const cJSON *steps);

/* Borrows the lock, and may change it. */
typedef void lock_change(cJSON *lock, const void *arg);
/* Reads, changes and replaces the lock, one process at a time. An unchanged one is not touched. */
int lock_update(const char *script, lock_change *change, const void *arg, struct error *err);

/* Where a command is filed. `command` points into the `test` record. */
struct lock_key {
	const char *step;
	char *command;
	char *inputs; /* a fingerprint of what its step enters before it; NULL when nothing */
};

void lock_key_of(const cJSON *test, const cJSON *command, struct lock_key *key);
void lock_key_release(struct lock_key *key);
/* {element?, lookalikes?, misses?, effects?, inputs?, rows?}, or NULL. */
const cJSON *lock_entry_at(const cJSON *lock, const cJSON *test, const struct lock_key *key);
const cJSON *lock_entry(const cJSON *lock, const cJSON *test, const cJSON *command);
/*
 * The part of an entry that holds `effects` and `inputs` for this test, as each row of a table has
 * its own. NULL when only other rows have any.
 */
const cJSON *lock_gate(const cJSON *entry, const cJSON *test);
/* Whether it says what the command causes: no `effects` is none, and other inputs' are no guide. */
bool lock_gate_applies(const cJSON *gate, const struct lock_key *key);
const cJSON *lock_effects(const cJSON *lock, const cJSON *test, const cJSON *command);
