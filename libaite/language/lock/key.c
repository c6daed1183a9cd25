#include "core/base/hash.h"
#include "language/lock/lock.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "language/script/script.h"

/*
 * As `aite fmt` spells it, so that reformatting loses no history. What is typed or answered stays
 * out, as it may be a password, and so does how long the command waits. A mend that is on trial is
 * filed under the command that it stands for.
 */
static char *spelling_of(const cJSON *command)
{
	const cJSON *original = json_get(command, "stands_for");
	AUTO_JSON cJSON *bare = json_copy(original ? original : command);

	if (json_is(bare, "verb", "type"))
		json_set(bare, "args", NULL);
	if (json_get(bare, "options")) {
		json_set(json_get(bare, "options"), "answer", NULL);
		json_set(json_get(bare, "options"), "timeout", NULL);
	}
	return script_print_command(bare);
}

static const cJSON *step_holding(const cJSON *test, const cJSON *command)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (other, json_get(step, "commands")) {
			if (other == command)
				return step;
		}
	}
	return NULL;
}

/* Counts through every step of the same name, as they share a heading in the lock. */
static int occurrence_of(const cJSON *test, const char *step_name, const cJSON *command)
{
	AUTO_FREE char *wanted = spelling_of(command);
	int count = 1;

	JSON_EACH (step, json_get(test, "steps")) {
		if (!json_is(step, "name", step_name))
			continue;
		JSON_EACH (other, json_get(step, "commands")) {
			if (other == command)
				return count;
			if (!json_is(other, "verb", json_text(command, "verb")) ||
			    json_is(other, "trial", "added"))
				continue;
			AUTO_FREE char *spelling = spelling_of(other);
			count += text_equals(spelling, wanted);
		}
	}
	return count;
}

/* Sixteen bits: enough to notice an edit, and too few to give away what was typed. */
static char *inputs_before(const cJSON *step, const cJSON *command)
{
	AUTO_BUF struct buf inputs = {0};

	JSON_EACH (other, json_get(step, "commands")) {
		if (command_has(other, TRAIT_ENTERS)) {
			buf_add_text(&inputs, json_text(other, "verb"));
			JSON_EACH (arg, json_get(other, "args"))
				buf_format(&inputs, " %s",
					   cJSON_IsString(arg) ? arg->valuestring : "");
		}
		if (other == command)
			break;
	}
	return inputs.length ? xformat("%04x", hash_bytes(inputs.data, inputs.length) >> 16) : NULL;
}

void lock_key_of(const cJSON *test, const cJSON *command, struct lock_key *key)
{
	const cJSON *step = step_holding(test, command);
	AUTO_FREE char *spelling = spelling_of(command);

	key->step = json_text(step, "name");
	int occurrence = occurrence_of(test, key->step, command);
	key->command = occurrence > 1 ? xformat("%s #%d", spelling, occurrence) : xstrdup(spelling);
	key->inputs = inputs_before(step, command);
}

void lock_key_release(struct lock_key *key)
{
	free(key->command);
	free(key->inputs);
	*key = (struct lock_key){0};
}

const cJSON *lock_entry_at(const cJSON *lock, const cJSON *test, const struct lock_key *key)
{
	const cJSON *steps = json_get(json_get(lock, "tests"), test_written_name(test));

	return json_get(json_get(steps, key->step), key->command);
}

const cJSON *lock_entry(const cJSON *lock, const cJSON *test, const cJSON *command)
{
	struct lock_key key;

	lock_key_of(test, command, &key);
	const cJSON *entry = lock_entry_at(lock, test, &key);
	lock_key_release(&key);
	return entry;
}

const cJSON *lock_gate(const cJSON *entry, const cJSON *test)
{
	const cJSON *rows = json_get(entry, "rows");
	const char *row = test_row_key(test);

	return rows && row ? json_get(rows, row) : entry;
}

bool lock_gate_applies(const cJSON *gate, const struct lock_key *key)
{
	return gate && (!json_get(gate, "effects") ||
			text_equals(json_text(gate, "inputs"), key->inputs ? key->inputs : ""));
}

const cJSON *lock_effects(const cJSON *lock, const cJSON *test, const cJSON *command)
{
	return json_get(lock_gate(lock_entry(lock, test, command), test), "effects");
}
