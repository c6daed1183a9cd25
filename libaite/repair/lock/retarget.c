#include "repair/lock/retarget.h"

#include <ctype.h>

#include "language/script/template.h"
#include "repair/locate/phrase.h"
#include "repair/locate/profile.h"
#include "repair/lock/run_values.h"

struct naming {
	const cJSON *descriptor;
	const cJSON *values;
};

static char *template_of(const struct naming *naming, const char *text)
{
	AUTO_FREE char *escaped = template_from_text(text);

	return run_values_hide(naming->values, escaped);
}

static cJSON *one_form(const struct naming *naming, const char *by, const char *text)
{
	AUTO_FREE char *value = template_of(naming, text);

	return *text ? json_build("[{by:%s, value:%s}]", by, value) : NULL;
}

static char *selector_of(const cJSON *descriptor)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
	const char *id = json_text(descriptor, "id");
	const char *name = json_text(descriptor, "name");

	if (isalpha((unsigned char)*id) && !id[strspn(id, plain)])
		return xformat("#%s", id);
	return *name && !strpbrk(name, "'\\") ? xformat("[name='%s']", name) : xstrdup("");
}

/* The forms that name the element in one way, or NULL when it cannot be named so. */
static cJSON *forms_by(const struct naming *naming, const char *by)
{
	const cJSON *descriptor = naming->descriptor;
	const char *role = json_text(descriptor, "role");

	if (text_equals(by, "css")) {
		AUTO_FREE char *selector = selector_of(descriptor);

		return one_form(naming, by, selector);
	}
	if (!text_equals(by, "role"))
		return one_form(naming, by, json_text(descriptor, by));
	AUTO_FREE char *name = template_of(naming, descriptor_caption(descriptor));
	if (!*role || !*name)
		return NULL;
	return json_build("[{by:'role', value:%s}, {by:'name', value:%s}]", role, name);
}

/* The writer's own way of naming comes first, unless it was by markup, which has just failed. */
static char *ways_for(const cJSON *written, const cJSON *descriptor)
{
	const char *own = "";

	JSON_EACH (form, json_get(written, "forms")) {
		if (!*own &&
		    text_has_word("text role label placeholder testid", json_text(form, "by")))
			own = json_text(form, "by");
	}
	return xformat("%s testid %s css", own,
		       json_is(descriptor, "kind", "field") ? "label placeholder role"
							    : "role text");
}

static void add_choices(cJSON *choices, const struct naming *naming, const char *ways,
			const cJSON *within, const cJSON *index)
{
	const char *way;

	for (size_t length; (length = phrase_next(&ways, &way));) {
		AUTO_FREE char *by = xstrndup(way, length);
		cJSON *forms = forms_by(naming, by);

		if (forms)
			cJSON_AddItemToArray(choices, json_build("{forms:%J, within:%j, index:%j}",
								 forms, within, index));
	}
}

static void add_scoped_choices(cJSON *choices, const struct naming *naming, const char *ways,
			       const char *field)
{
	AUTO_FREE char *words = template_of(naming, json_text(naming->descriptor, field));
	AUTO_JSON cJSON *within = json_build("{text:%s}", words);

	if (*words)
		add_choices(choices, naming, ways, within, NULL);
}

void retarget_make_template(cJSON *target, const cJSON *values)
{
	const struct naming naming = {.values = values};

	JSON_EACH (part, target) {
		if (!cJSON_IsString(part)) {
			retarget_make_template(part, values);
		} else if (text_has_word("value text", part->string)) {
			AUTO_FREE char *words = template_of(&naming, part->valuestring);

			cJSON_SetValuestring(part, words);
		}
	}
}

/* The page's agent knows scopes that a descriptor does not, such as a form or a row's first words.
 */
static void add_offered_choices(cJSON *choices, const struct naming *naming, const cJSON *written)
{
	JSON_EACH (offer, json_get(naming->descriptor, "offers")) {
		cJSON *target = json_copy(json_get(offer, "target"));

		retarget_make_template(target, naming->values);
		if (json_get(target, "within"))
			cJSON_AddItemToArray(choices, json_build("{forms:%j, within:%j}",
								 json_get(written, "forms"),
								 json_get(target, "within")));
		cJSON_AddItemToArray(choices, target);
	}
}

cJSON *retarget_by_part(const cJSON *written, const cJSON *known)
{
	const cJSON *forms = json_get(written, "forms");

	if (!known || cJSON_GetArraySize(forms) != 1 || !json_is(json_first(forms), "by", "text") ||
	    json_is(known, "text", json_text(json_first(forms), "value")))
		return NULL;
	cJSON *target = json_copy(written);
	json_set_bool(json_first(json_get(target, "forms")), "partial", true);
	return target;
}

cJSON *retarget_choices(const cJSON *written, const cJSON *descriptor, const cJSON *values)
{
	const struct naming naming = {descriptor, values};
	const cJSON *within = json_get(written, "within");
	AUTO_FREE char *ways = ways_for(written, descriptor);
	cJSON *choices = cJSON_CreateArray();

	/* A row's button needs its row, even on a day when the table has no other. */
	if (!within && !json_get(written, "index"))
		add_scoped_choices(choices, &naming, ways, "record_title");
	add_choices(choices, &naming, ways, within, json_get(written, "index"));
	if (!within)
		add_scoped_choices(choices, &naming, ways, "section");
	add_offered_choices(choices, &naming, written);
	add_choices(choices, &naming, "xpath", NULL, NULL);
	return choices;
}

char *retarget_testid(const cJSON *descriptor)
{
	const char *id = json_text(descriptor, "id");
	AUTO_FREE char *phrase =
		phrase_from(isalnum((unsigned char)*id) ? id : descriptor_caption(descriptor));
	AUTO_BUF struct buf slug = {0};
	const char *at = phrase;
	const char *word;

	if (*json_text(descriptor, "testid"))
		return NULL;
	for (size_t length; slug.length < 24 && (length = phrase_next(&at, &word));)
		buf_format(&slug, "%s%.*s", slug.length ? "-" : "", (int)length, word);
	return slug.length ? buf_detach(&slug) : xstrdup(json_text(descriptor, "tag"));
}
