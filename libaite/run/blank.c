#include "run/blank.h"

#include "run/failure.h"

/* The template behind the first string that expanding left blank. The trees have one shape. */
static const char *first_blank(const cJSON *written, const cJSON *expanded)
{
	if (!written || !expanded)
		return NULL;
	if (cJSON_IsString(expanded)) {
		AUTO_FREE char *words = text_collapse(expanded->valuestring);

		return !*words && strstr(written->valuestring, "{{") ? written->valuestring : NULL;
	}
	const cJSON *twin = json_first(written);
	JSON_EACH (child, expanded) {
		const char *blank = first_blank(twin, child);

		if (blank)
			return blank;
		twin = twin ? twin->next : NULL;
	}
	return NULL;
}

int fail_on_blanks(struct execution *x)
{
	const char *part = json_get(x->written, "target") ? "target" : "subject";
	const char *blank = first_blank(json_get(x->written, part), json_get(x->command, part));

	if (!blank)
		return 0;
	fail(x, REASON_MISMATCH, "%s is empty, so there is nothing to look for", blank);
	AUTO_FREE char *expected = xformat("some text in %s", blank);
	return fail_wanting(x, expected, "nothing");
}
