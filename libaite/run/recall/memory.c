#include "run/recall/memory.h"

#include "browser/engine.h"
#include "language/script/grammar.h"
#include "language/script/script.h"
#include "language/script/template.h"
#include "repair/lock/run_values.h"
#include "run/failure.h"

enum {
	SHORTEST_VALUE =
		3 /* anything shorter is on a page by chance, unless the command names it */
};

int memory_begin(struct execution *x)
{
	const char *script = json_text(x->test, "file");
	bool learns = !settings_flag(x->settings, SETTING_FREEZE) &&
		      !settings_flag(x->settings, SETTING_RESUME) && !json_get(x->test, "fault");
	struct error err = {0};

	if (settings_flag(x->settings, SETTING_NO_LOCK) || text_equals(script, "-"))
		return 0;
	cJSON *lock = lock_cache_read(&x->stage->locks, x->test, &err);
	if (!lock) {
		err.code = err.exit == EXIT_INVALID ? "E008" : NULL;
		return fail_with_error(x, &err);
	}
	if (!engine_is_primary(x->settings))
		learns &= !json_get(json_get(lock, "tests"), test_written_name(x->test));
	x->memory = xcalloc(1, sizeof(*x->memory));
	x->memory->lock = lock;
	x->memory->learned = learns ? cJSON_CreateObject() : NULL;
	x->memory->strays = cJSON_CreateArray();
	return 0;
}

struct naming {
	struct variables *variables;
	cJSON *values;
};

static int add_named_value(const char *piece, bool is_variable, void *arg, struct error *err)
{
	const struct naming *naming = arg;

	if (!is_variable || text_starts(piece, "secret:") || text_starts(piece, "totp:"))
		return 0;
	AUTO_FREE char *value = variables_get(naming->variables, piece, err);
	json_set_string(naming->values, piece, value);
	return 0;
}

static void add_named_values(struct naming *naming, const cJSON *part)
{
	struct error unset;

	if (cJSON_IsString(part) && !text_equals(part->string, "source"))
		template_each(part->valuestring, add_named_value, naming, &unset);
	JSON_EACH (child, part)
		add_named_values(naming, child);
}

/* The target's own variables come first, so that theirs is the name when two hold one value. */
static cJSON *run_values(struct execution *x)
{
	struct naming naming = {&x->variables, cJSON_CreateObject()};

	add_named_values(&naming, json_get(x->written, "target"));
	JSON_EACH (variable, x->variables.values) {
		if (cJSON_IsString(variable) && strlen(variable->valuestring) >= SHORTEST_VALUE &&
		    !json_get(naming.values, variable->string))
			json_set_string(naming.values, variable->string, variable->valuestring);
	}
	return naming.values;
}

static cJSON *object_under(cJSON *parent, const char *key)
{
	if (parent && !json_get(parent, key))
		json_set(parent, key, cJSON_CreateObject());
	return json_get(parent, key);
}

void memory_begin_command(struct execution *x)
{
	struct memory *memory = x->memory;

	if (!memory)
		return;
	memory->running = NULL;
	if (!command_has(x->written, TRAIT_LOCKED) || json_get(x->written, "subject"))
		return;
	struct recall *recall = xcalloc(1, sizeof(*recall));
	lock_key_of(x->test, x->written, &recall->key);
	recall->known = lock_entry_at(memory->lock, x->test, &recall->key);
	recall->gate = lock_gate(recall->known, x->test);
	recall->learned =
		object_under(object_under(memory->learned, recall->key.step), recall->key.command);
	recall->values = run_values(x);
	recall->step = x->step;
	recall->written = x->written;
	recall->entry = x->entry;
	recall->timeout = x->timeout;
	recall->next = memory->recalls;
	memory->recalls = memory->running = recall;
}

struct recall *memory_running(const struct execution *x)
{
	return x->memory ? x->memory->running : NULL;
}

cJSON *memory_descriptor(const struct execution *x, const cJSON *described)
{
	cJSON *descriptor = json_copy(described);

	/* What a capture reads is a value, and says nothing of which element holds it. */
	if (json_is(x->written, "verb", "capture"))
		json_set(descriptor, "text", NULL);
	run_values_hide_in(x->memory->running->values, &x->mask, descriptor);
	return descriptor;
}

void memory_end(struct execution *x)
{
	struct memory *memory = x->memory;

	if (!memory)
		return;
	if (memory->learned && !x->failure)
		json_set(x->result, "learned",
			 json_build("{version:%d, steps:%J}", LOCK_VERSION,
				    json_steal(&memory->learned)));
	for (struct recall *recall; (recall = memory->recalls);) {
		memory->recalls = recall->next;
		lock_key_release(&recall->key);
		cJSON_Delete(recall->values);
		cJSON_Delete(recall->repair);
		cJSON_Delete(recall->stopped);
		free(recall->opened);
		free(recall);
	}
	cJSON_Delete(memory->lock);
	cJSON_Delete(memory->learned);
	cJSON_Delete(memory->strays);
	free(memory);
	x->memory = NULL;
}
