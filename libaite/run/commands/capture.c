/* capture. */
#include "language/check/condition.h"
#include "run/commands.h"
#include "run/commands/lists.h"
#include "run/evidence/evidence.h"
#include "run/failure.h"
#include "run/subject.h"
#include "run/target.h"

static enum attempt store(struct execution *x, const char *value)
{
	variables_set(&x->variables, command_arg(x, 0), value);
	if (!json_get(x->result, "captured"))
		json_set(x->result, "captured", cJSON_CreateObject());
	json_set_string(json_get(x->result, "captured"), command_arg(x, 0), value);
	return ATTEMPT_DONE;
}

static void hide(struct execution *x, const char *secret)
{
	mask_add(&x->mask, secret);
	evidence_hide_late_secrets(x);
}

static enum attempt keep(struct execution *x, const cJSON *reading)
{
	const char *attribute = json_string(x->options, "attr");
	const char *pattern = json_string(x->options, "pattern");
	const char *whole = attribute ? json_string(json_get(reading, "attrs"), attribute)
				      : json_text(reading, "text");
	bool is_secret =
		json_bool(x->options, "secret") || (json_bool(reading, "password") && !attribute);
	AUTO_FREE char *picked = NULL;
	struct error err = {0};

	if (!whole)
		return attempt_again(
			fail(x, REASON_MISMATCH, "it has no attribute '%s'", attribute));
	int found = pattern ? pattern_pick(pattern, whole, &picked, &err) : 1;
	if (found < 0)
		return attempt_failed(fail_with_error(x, &err));
	if (is_secret)
		hide(x, picked ? picked : whole);
	if (!found) {
		AUTO_FREE char *expected = xformat("a match for %s", pattern);

		fail(x, REASON_MISMATCH, "the pattern %s matches nothing", pattern);
		return attempt_again(fail_wanting(x, expected, whole));
	}
	return store(x, picked ? picked : whole);
}

static enum attempt capture_element(struct execution *x, struct look *look,
				    const struct element *element, void *unused)
{
	AUTO_JSON cJSON *reading = NULL;
	cJSON *question = json_build("{ask:'read'}");

	(void)unused;
	if (json_get(x->options, "attr"))
		json_append(question, "attrs", json_copy(json_get(x->options, "attr")));
	enum call_end end = look_ask_about(look, element, question, &reading);
	return end ? attempt_after(x, end) : keep(x, reading);
}

static enum attempt capture_subject(struct execution *x, struct look *look, void *arg)
{
	struct sighting *sighting = arg;
	enum attempt outcome = subject_read(x, look, sighting);

	if (outcome != ATTEMPT_DONE || sighting->matches)
		return outcome != ATTEMPT_DONE ? outcome : keep(x, sighting->reading);
	fail(x, REASON_NOT_FOUND, "there is no %s", sighting->expected);
	return attempt_again(
		fail_wanting(x, sighting->expected, sighting->found ? sighting->found : "nothing"));
}

static enum attempt capture_total(struct execution *x, struct look *look, void *unused)
{
	AUTO_FREE char *total = NULL;
	enum attempt outcome = list_capture(x, look, &total);

	(void)unused;
	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (json_bool(x->options, "secret"))
		hide(x, total);
	return store(x, total);
}

int command_capture(struct execution *x)
{
	struct sighting sighting = {0};

	if (json_get(x->options, "number"))
		return wait_until(x, capture_total, NULL);
	if (json_get(x->command, "target"))
		return with_target(x, capture_element, NULL);
	int outcome = wait_until(x, capture_subject, &sighting);
	sighting_release(&sighting);
	return outcome;
}
