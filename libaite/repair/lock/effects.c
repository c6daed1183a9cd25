#include "repair/lock/effects.h"

#include <ctype.h>

#include "browser/writes.h"
#include "core/base/url.h"
#include "repair/lock/run_values.h"

enum {
	MOST_EFFECTS = 12
};

/* Any segment with a digit, but for a version such as v2 or oauth2. */
static bool is_identifier(const char *segment, size_t length)
{
	size_t letters = 0;

	while (letters < length && !isdigit((unsigned char)segment[letters]))
		letters++;
	if (memmem(segment, length, "{{", 2) || memchr(segment, '@', length) ||
	    memmem(segment, length, MASK_STAND_IN, strlen(MASK_STAND_IN)) || length > 40)
		return true;
	bool is_version = letters > 0 && letters + 1 == length && length <= 6 &&
			  isalpha((unsigned char)segment[letters - 1]);
	return letters < length && !is_version;
}

/* The path, and a fragment that is a route (#/inbox). */
static char *route_of(const char *url)
{
	const char *path = url_after_origin(url);
	const char *fragment = path + strcspn(path, "#");
	bool is_route = text_starts(fragment, "#/") || text_starts(fragment, "#!");
	return xformat("%s%.*s%.*s", *path == '/' ? "" : "/", (int)strcspn(path, "?#;"), path,
		       is_route ? (int)strcspn(fragment, "?") : 0, fragment);
}

char *effect_path(const cJSON *values, const char *url)
{
	AUTO_FREE char *route = route_of(url);
	AUTO_FREE char *hidden = run_values_hide(values, route);
	struct buf out = {0};

	for (const char *at = hidden; *at;) {
		size_t length = strcspn(at, "/");

		if (is_identifier(at, length))
			buf_add_char(&out, '*');
		else
			buf_add(&out, at, length);
		at += length;
		if (*at)
			buf_add_char(&out, *at++);
	}
	return buf_detach(&out);
}

static void note_answer(cJSON *effect, const cJSON *observed)
{
	int status = json_int(observed, "status", 0);
	AUTO_FREE char *digits = xformat("%d", status);

	if (status >= 400)
		json_set_string(effect, "failed", digits);
	else if (status > 0)
		json_set_bool(effect, "ok", true);
	else if (json_string(observed, "error"))
		json_set_string(effect, "failed", json_text(observed, "error"));
}

cJSON *effect_normalise(const cJSON *values, const cJSON *observed)
{
	AUTO_JSON cJSON *effect = json_build("{kind:%s}", json_text(observed, "kind"));
	bool is_write = json_is(observed, "kind", "write");

	if (!is_write && !json_is(observed, "kind", "navigation"))
		return json_steal(&effect);
	AUTO_FREE char *path = effect_path(values, json_text(observed, "url"));
	json_set_string(effect, "url", path);
	AUTO_FREE char *via = json_string(observed, "via")
				      ? effect_path(values, json_text(observed, "via"))
				      : NULL;
	json_set_string(effect, "via", text_equals(via, path) ? NULL : via);
	if (!is_write)
		return json_steal(&effect);
	if (write_is_foreign(observed))
		return NULL;
	json_set_string(effect, "method", json_text(observed, "method"));
	json_set_string(effect, "fields", json_string(observed, "fields"));
	note_answer(effect, observed);
	return json_steal(&effect);
}

static bool paths_agree(const char *a, const char *b)
{
	for (;;) {
		size_t a_length = strcspn(a, "/");
		size_t b_length = strcspn(b, "/");
		bool is_open = (*a == '*' && a_length == 1) || (*b == '*' && b_length == 1);

		if (!is_open && (a_length != b_length || memcmp(a, b, a_length) != 0))
			return false;
		a += a_length + (a[a_length] == '/');
		b += b_length + (b[b_length] == '/');
		if (!*a || !*b)
			return !*a && !*b;
	}
}

bool effect_same(const cJSON *a, const cJSON *b)
{
	return json_is(a, "kind", json_text(b, "kind")) &&
	       text_equals(json_text(a, "method"), json_text(b, "method")) &&
	       paths_agree(json_text(a, "url"), json_text(b, "url"));
}

const cJSON *effects_find(const cJSON *effects, const cJSON *wanted)
{
	JSON_EACH (effect, effects) {
		if (effect_same(effect, wanted))
			return effect;
	}
	return NULL;
}

static int compare_effects(const cJSON *a, const cJSON *b)
{
	static const char *const fields[] = {"kind", "url", "method"};
	int order = 0;

	for (size_t i = 0; order == 0 && i < COUNT_OF(fields); i++)
		order = strcmp(json_text(a, fields[i]), json_text(b, fields[i]));
	return order;
}

static void insert_in_order(cJSON *sorted, const cJSON *effect)
{
	cJSON *stored = json_first(sorted);
	int place = 0;

	for (; stored && compare_effects(stored, effect) < 0; stored = stored->next)
		place++;
	if (!stored || compare_effects(stored, effect) != 0) {
		stored = json_build("{kind:%s, method:%s, url:%s, via:%s, fields:%s}",
				    json_text(effect, "kind"), json_string(effect, "method"),
				    json_string(effect, "url"), json_string(effect, "via"),
				    json_string(effect, "fields"));
		json_insert(sorted, place, stored);
	}
	/* Two writes to one address may send different fields, and then neither's are the rule. */
	if (!json_same_field(stored, effect, "fields"))
		json_set(stored, "fields", NULL);
	if (json_bool(effect, "ok"))
		json_set_bool(stored, "ok", true);
	if (json_bool(effect, "unawaited"))
		json_set_bool(stored, "unawaited", true);
	if (json_bool(effect, "slow"))
		json_set_bool(stored, "slow", true);
}

cJSON *effects_for_lock(const cJSON *seen)
{
	cJSON *sorted = cJSON_CreateArray();

	JSON_EACH (effect, seen) {
		if (cJSON_GetArraySize(sorted) < MOST_EFFECTS)
			insert_in_order(sorted, effect);
	}
	return sorted;
}

static void add_phrase(struct buf *out, const cJSON *effect)
{
	if (json_is(effect, "kind", "write"))
		buf_format(out, "%s %s", json_text(effect, "method"), json_text(effect, "url"));
	else if (json_is(effect, "kind", "navigation"))
		buf_format(out, "navigation to %s", json_text(effect, "url"));
	else
		buf_format(out, "a %s",
			   json_is(effect, "kind", "tab") ? "new tab" : json_text(effect, "kind"));
	if (json_string(effect, "failed"))
		buf_format(out, " (%s)", json_text(effect, "failed"));
}

char *effects_phrase(const cJSON *effects)
{
	struct buf out = {0};

	JSON_EACH (effect, effects) {
		if (out.length)
			buf_add_text(&out, ", ");
		add_phrase(&out, effect);
	}
	return out.length ? buf_detach(&out) : xstrdup("nothing");
}
