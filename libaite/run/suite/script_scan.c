#include "run/suite/script_scan.h"

static bool list_has(const cJSON *commands, const char *verb, const char *kind)
{
	JSON_EACH (command, commands) {
		if (json_is(command, "verb", verb) ||
		    json_is(json_get(command, "subject"), "kind", kind))
			return true;
	}
	return false;
}

static bool test_has(const cJSON *test, const char *verb, const char *kind)
{
	JSON_EACH (step, json_get(test, "steps")) {
		if (list_has(json_get(step, "commands"), verb, kind))
			return true;
	}
	return list_has(json_get(test, "setup"), verb, kind);
}

bool test_has_verb(const cJSON *test, const char *verb)
{
	return test_has(test, verb, NULL);
}

bool test_has_subject(const cJSON *test, const char *kind)
{
	return test_has(test, NULL, kind);
}
