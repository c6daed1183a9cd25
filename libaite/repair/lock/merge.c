#include "repair/lock/merge.h"

#include "language/script/script.h"
#include <ctype.h>

#include "core/base/text_set.h"
#include "repair/locate/rank.h"

/* Stored words that score below this against today's element could no longer find it. */
static const double STALE_SCORE = 0.9;

enum {
	MOST_MISSES = 8
};

/* Text with each number and {{variable}} as one mark, so that counters and run values agree. */
static char *outline_of(const char *text)
{
	struct buf out = {0};

	for (const char *at = text; *at;) {
		const char *end = text_starts(at, "{{") ? strstr(at, "}}") : NULL;
		size_t length = end ? (size_t)(end + 2 - at) : 0;
		bool varies = end != NULL;

		while (!end && isalnum((unsigned char)at[length]))
			varies |= isdigit((unsigned char)at[length++]) != 0;
		length += length == 0;
		buf_add(&out, varies ? "#" : at, varies ? 1 : length);
		at += length;
	}
	return buf_detach(&out);
}

static bool differs(const cJSON *was, const cJSON *now, const char *field)
{
	AUTO_FREE char *before = outline_of(json_text(was, field));
	AUTO_FREE char *after = outline_of(json_text(now, field));

	return !text_equals(before, after);
}

static double score_against(const cJSON *was, const cJSON *now)
{
	AUTO_JSON cJSON *candidates = json_build("[%j]", now);
	struct ranking ranking;

	rank(&(struct question){.target = was, .candidates = candidates}, &ranking);
	ranking_release(&ranking);
	return ranking.score;
}

/* Place, neighbours and state classes wobble from run to run, and never count by themselves. */
static bool has_changed(const cJSON *was, const cJSON *now)
{
	static const char *const naming[] = {"tag", "role", "type", "testid", "name"};
	static const char *const wording[] = {"text", "label", "placeholder"};
	/* In a list, the words are the data's: the newest item has other ones every time. */
	bool is_data = json_bool(was, "listed") && json_bool(now, "listed");

	if (cJSON_Compare(was, now, true))
		return false;
	for (size_t i = 0; i < COUNT_OF(naming); i++) {
		if (differs(was, now, naming[i]))
			return true;
	}
	for (size_t i = 0; !is_data && i < COUNT_OF(wording); i++) {
		if (differs(was, now, wording[i]))
			return true;
	}
	return !is_data && score_against(was, now) < STALE_SCORE * score_against(now, now);
}

static bool is_listed_in(const cJSON *lookalikes, const cJSON *wanted)
{
	JSON_EACH (lookalike, lookalikes) {
		if (!differs(lookalike, wanted, "text"))
			return true;
	}
	return false;
}

/* A new button or field beside the target must be remembered, or it could pass for its repair. */
static bool has_new_lookalike(const cJSON *old, const cJSON *fresh)
{
	JSON_EACH (lookalike, json_get(fresh, "lookalikes")) {
		if (!json_bool(lookalike, "listed") && !json_bool(lookalike, "distant") &&
		    !is_listed_in(json_get(old, "lookalikes"), lookalike))
			return true;
	}
	return false;
}

/* A strategy misses when its field has changed, and wins a miss back when it has held. */
static cJSON *count_misses(const cJSON *old, const cJSON *now)
{
	static const char *const strategies[] = {"text", "placeholder", "testid", "id",   "name",
						 "data", "href",        "class",  "xpath"};
	const cJSON *was = json_get(old, "element");
	AUTO_JSON cJSON *misses = cJSON_CreateObject();

	for (size_t i = 0; i < COUNT_OF(strategies); i++) {
		const char *field = strategies[i];
		bool is_text = text_equals(field, "text");
		const char *before = is_text ? descriptor_caption(was) : json_text(was, field);
		const char *after = is_text ? descriptor_caption(now) : json_text(now, field);
		int count = json_int(json_get(old, "misses"), field, 0);

		count = count > MOST_MISSES ? MOST_MISSES : count < 0 ? 0 : count;
		if (*before)
			count += text_equals(before, after) ? -1 : count < MOST_MISSES;
		if (count > 0)
			json_set_number(misses, field, count);
	}
	return json_first(misses) ? json_steal(&misses) : NULL;
}

static void take(cJSON *entry, const cJSON *from, const char *field)
{
	const cJSON *value = json_get(from, field);
	bool is_empty = !value || (cJSON_IsArray(value) && !json_first(value));

	json_set(entry, field, is_empty ? NULL : json_copy(value));
}

static void set_unless_empty(cJSON *object, const char *key, cJSON *value)
{
	AUTO_JSON cJSON *owned = value;

	json_set(object, key, json_first(owned) ? json_steal(&owned) : NULL);
}

static void take_gate(cJSON *gate, const cJSON *from)
{
	take(gate, from, "effects");
	take(gate, json_get(gate, "effects") ? from : NULL, "inputs");
}

/* Effects that the rows of an older lock share go to the first row that passes with them. */
static void take_row_gate(cJSON *entry, const cJSON *fresh, const char *row)
{
	const cJSON *from = json_get(fresh, "effects") ? fresh : entry;

	if (!json_get(from, "effects"))
		return;
	cJSON *rows = cJSON_DetachItemFromObjectCaseSensitive(entry, "rows");
	cJSON *gate = cJSON_CreateObject();

	rows = rows ? rows : cJSON_CreateObject();
	take_gate(gate, from);
	take_gate(entry, NULL);
	set_unless_empty(rows, row, gate);
	set_unless_empty(entry, "rows", rows);
}

/* Takes the old entry, which may be NULL. */
static cJSON *merged_entry(cJSON *old, const cJSON *fresh, const char *row)
{
	const cJSON *was = json_get(old, "element");
	const cJSON *now = json_get(fresh, "element");
	cJSON *entry = old ? old : cJSON_CreateObject();
	bool changed = now && (!was || has_changed(was, now));

	if (changed && was)
		json_set(entry, "misses", count_misses(old, now));
	if (changed || (now && has_new_lookalike(old, fresh))) {
		take(entry, fresh, "element");
		take(entry, fresh, "lookalikes");
	}
	if (row) {
		take_row_gate(entry, fresh, row);
	} else if (json_get(fresh, "effects")) {
		take_gate(entry, fresh);
		json_set(entry, "rows", NULL);
	}
	return entry;
}

/* When a command's target is rewritten, its entry moves to a new key, and its misses with it. */
static cJSON *inherited_misses(const cJSON *old_step, const cJSON *fresh_step, const cJSON *now)
{
	JSON_EACH (old, old_step) {
		const cJSON *was = json_get(old, "element");

		if (was && !json_get(fresh_step, old->string) && score_against(was, now) > 0.5)
			return count_misses(old, now);
	}
	return NULL;
}

/* Moves entries out of the old step: one may hold thousands of rows. */
static cJSON *merged_step(cJSON *old_step, const cJSON *fresh_step, const char *row)
{
	cJSON *step = cJSON_CreateObject();

	JSON_EACH (fresh, fresh_step) {
		cJSON *old = cJSON_DetachItemFromObjectCaseSensitive(old_step, fresh->string);
		bool is_new = !old;
		const cJSON *now = json_get(fresh, "element");
		cJSON *entry = merged_entry(old, fresh, row);

		if (is_new && now)
			json_set(entry, "misses", inherited_misses(old_step, fresh_step, now));
		set_unless_empty(step, fresh->string, entry);
	}
	return step;
}

void lock_merge(cJSON *lock, const cJSON *test, const cJSON *learned)
{
	const char *test_name = test_written_name(test);
	cJSON *tests = json_get(lock, "tests");
	const cJSON *old = json_get(tests, test_name);
	cJSON *steps = cJSON_CreateObject();

	JSON_EACH (fresh, learned)
		set_unless_empty(
			steps, fresh->string,
			merged_step(json_get(old, fresh->string), fresh, test_row_key(test)));
	set_unless_empty(tests, test_name, steps);
}

/* A test's name, or with a row's key that row's. */
static char *member_name(const char *test, const char *row)
{
	return xformat("%s\n%s", test, row ? row : "");
}

static void drop_unless_member(cJSON *parent, cJSON *item, void *const *members, const char *test,
			       const char *row)
{
	AUTO_FREE char *name = member_name(test, row);

	if (!text_set_has(members, name))
		cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
}

static void keep_rows(cJSON *entry, const char *test, void *const *members)
{
	cJSON *rows = json_get(entry, "rows");

	for (cJSON *row = json_first(rows), *next; row; row = next) {
		next = row->next;
		drop_unless_member(rows, row, members, test, row->string);
	}
	if (!json_first(rows))
		json_set(entry, "rows", NULL);
}

void lock_keep_only(cJSON *lock, const cJSON *tests)
{
	cJSON *locked = json_get(lock, "tests");
	void *members = NULL;

	JSON_EACH (test, tests) {
		AUTO_FREE char *whole = member_name(test_written_name(test), NULL);
		AUTO_FREE char *row = member_name(test_written_name(test), test_row_key(test));

		text_set_add(&members, whole);
		text_set_add(&members, row);
	}
	for (cJSON *steps = json_first(locked), *next; steps; steps = next) {
		next = steps->next;
		JSON_EACH (step, steps) {
			JSON_EACH (entry, step)
				keep_rows(entry, steps->string, &members);
		}
		drop_unless_member(locked, steps, &members, steps->string, NULL);
	}
	text_set_release(&members);
}
