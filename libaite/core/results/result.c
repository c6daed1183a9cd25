#include "core/results/result.h"

#include "core/base/file.h"

enum {
	SENTENCE_VALUE_BYTES = 400
};

enum outcome result_outcome(const cJSON *result)
{
	if (status_is(result, STATUS_PASSED))
		return json_int(result, "repairs", 0) > 0 ? OUTCOME_REPAIRED : OUTCOME_PASSED;
	if (status_is(result, STATUS_FLAKY))
		return OUTCOME_FLAKY;
	return status_is(result, STATUS_SKIPPED) ? OUTCOME_SKIPPED : OUTCOME_FAILED;
}

const char *outcome_word(enum outcome outcome)
{
	static const char *const words[] = {"failed", "flaky", "repaired", "skipped", "passed"};

	return words[outcome];
}

bool result_is_green(const cJSON *result)
{
	enum outcome outcome = result_outcome(result);

	return outcome != OUTCOME_FAILED && outcome != OUTCOME_SKIPPED;
}

const cJSON *result_failure(const cJSON *result)
{
	const cJSON *earlier = json_get(result, "earlier");

	if (json_get(result, "failure"))
		return json_get(result, "failure");
	return cJSON_GetArrayItem(earlier, cJSON_GetArraySize(earlier) - 1);
}

const cJSON *result_step(const cJSON *result, int number)
{
	return number < 1 ? NULL : cJSON_GetArrayItem(json_get(result, "steps"), number - 1);
}

char *result_key(const cJSON *result)
{
	AUTO_FREE char *place =
		xformat("%s\n%s", json_text(result, "file"), json_text(result, "name"));

	return path_safe_name(*json_text(result, "id") ? json_text(result, "id") : place);
}

static char *sentence_value(const char *text)
{
	return *text ? text_shorten(text, SENTENCE_VALUE_BYTES) : xstrdup("nothing");
}

char *failure_sentence(const cJSON *failure)
{
	const char *message = json_string(failure, "message");

	if (!json_string(failure, "expected") || !json_string(failure, "found"))
		return xstrdup(message ? message : json_text(failure, "reason"));
	AUTO_FREE char *wanted = sentence_value(json_text(failure, "expected"));
	AUTO_FREE char *found = sentence_value(json_text(failure, "found"));
	return xformat("wanted %s, found %s", wanted, found);
}

const char *failure_remark(const cJSON *failure)
{
	const char *message = json_string(failure, "message");
	AUTO_FREE char *absence = xformat("nothing matches %s", json_text(failure, "expected"));
	AUTO_FREE char *finding = xformat("wanted %s, found %s", json_text(failure, "expected"),
					  json_text(failure, "found"));

	if (!json_string(failure, "expected") || !json_string(failure, "found"))
		return message;
	if (!message || text_equals(message, absence))
		return NULL;
	/* What follows the finding is a hint, or its cause. */
	if (text_starts(message, finding)) {
		const char *rest = message + strlen(finding);

		return *rest ? rest + strspn(rest, ",:; ") : NULL;
	}
	bool is_cut = text_ends(message, "…") || text_ends(json_text(failure, "expected"), "…");
	return is_cut && text_starts(message, "wanted ") ? NULL : message;
}

const char *failure_picture(const cJSON *failure)
{
	return json_string(failure, json_get(failure, "outlined") ? "outlined" : "shot");
}

char *failure_place(const cJSON *result, const cJSON *failure)
{
	const char *file = json_text(json_string(failure, "file") ? failure : result, "file");
	int line = json_int(failure, "line", json_int(result, "line", 0));

	return line > 0 ? xformat("%s:%d", file, line) : xstrdup(file);
}
