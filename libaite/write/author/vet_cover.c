/* Whether commands do what a sentence says, and will still do so on another day. */
#include "core/base/url.h"
#include "write/author/vet.h"

#include <ctype.h>

#include "write/journey/meaning.h"
#include "write/journey/prose.h"
#include "write/journey/reading.h"
#include "write/live/commands.h"

enum {
	SHORTEST_NUMERIC_ID = 3,
	SHORTEST_MIXED_ID = 8,
};

typedef bool command_filter(const cJSON *command);

static bool does_something(const cJSON *command)
{
	return !text_has_word("set screenshot sleep", json_string(command, "verb"));
}

static bool affirms(const cJSON *command)
{
	JSON_EACH (condition, json_get(command, "conditions")) {
		if (json_is(condition, "op", "count") && json_is(condition, "value", "0"))
			return false;
	}
	return command_checks(command) && !json_is(command, "verb", "verifyNot") &&
	       !json_bool(json_get(command, "options"), "gone");
}

/* "0 open" and "No results" deny as well as `verifyNot` does. */
static bool denies_somehow(const cJSON *command)
{
	AUTO_FREE char *values = command_values(command);
	AUTO_JSON cJSON *numbers = prose_numbers(values);

	return command_denies(command) ||
	       (command_checks(command) && (prose_denies(values) || json_list_has(numbers, "0")));
}

/*
 * A selector with alternatives can mention anything and still match, so it does not count. Nor
 * does an index, which expects nothing.
 */
static cJSON *without_selector(const cJSON *command)
{
	cJSON *copy = json_copy(command);

	JSON_EACH (form, json_get(json_get(copy, "target"), "forms")) {
		if (json_is(form, "by", "css") && strpbrk(json_text(form, "value"), ",("))
			json_set(form, "value", NULL);
	}
	cJSON_DeleteItemFromObject(json_get(copy, "target"), "index");
	return copy;
}

static bool any(const cJSON *commands, command_filter *wanted)
{
	JSON_EACH (command, commands) {
		if (wanted(command))
			return true;
	}
	return false;
}

/* Their values, both as written and with the known variables put in. */
static char *values_of(const cJSON *commands, command_filter *wanted, const cJSON *known)
{
	struct buf out = {0};

	JSON_EACH (command, commands) {
		AUTO_JSON cJSON *meant = without_selector(command);
		AUTO_FREE char *written = command_values(meant);
		AUTO_FREE char *resolved = template_with(written, known);

		if (wanted(command))
			buf_format(&out, "%s%s", written, resolved);
	}
	return buf_detach(&out);
}

static int vet_quoted_used(const char *text, const char *values, const char *user,
			   struct error *err)
{
	AUTO_JSON cJSON *quoted = prose_quoted(text);

	JSON_EACH (value, quoted) {
		if (!prose_has(values, value->valuestring))
			return error_set(err, EXIT_FAILED, "no %s uses \"%s\"", user,
					 value->valuestring);
	}
	return 0;
}

static int vet_claim(const cJSON *marks, const char *claim, const cJSON *commands,
		     const cJSON *known, struct error *err)
{
	/* "Has 0 errors" may be checked either way. */
	bool denies = meaning_has(marks, claim, MEANS_ABSENT);
	bool may_deny = denies || prose_has_number(claim, "0") || reading_implies_absence(claim);
	AUTO_FREE char *values = values_of(commands, may_deny ? command_checks : affirms, known);
	AUTO_JSON cJSON *numbers = meaning_amounts(marks, claim);
	AUTO_JSON cJSON *names = reading_names(claim);

	if (!any(commands, command_checks))
		return error_set(err, EXIT_FAILED,
				 "the sentence says what should be so, and nothing checks it");
	if (denies && !any(commands, denies_somehow))
		return error_set(err, EXIT_FAILED,
				 "the sentence denies something, and no check does");
	if (!may_deny && !any(commands, affirms))
		return error_set(err, EXIT_FAILED,
				 "the sentence denies nothing, and every check does");
	JSON_EACH (number, numbers) {
		if (!prose_has_number(values, number->valuestring))
			return error_set(err, EXIT_FAILED, "no check uses %s", number->valuestring);
	}
	JSON_EACH (name, names) {
		if (!prose_has(values, name->valuestring))
			return error_set(err, EXIT_FAILED, "no check uses \"%s\"",
					 name->valuestring);
	}
	return vet_quoted_used(claim, values, "check", err);
}

int vet_covers(const struct licence *licence, const char *sentence, const char *claim,
	       const cJSON *earlier, const cJSON *commands, struct error *err)
{
	AUTO_JSON cJSON *all = cJSON_CreateArray();

	commands_append(all, earlier);
	commands_append(all, commands);
	AUTO_JSON cJSON *known = commands_settings(all, licence->declared);
	AUTO_FREE char *used = values_of(all, does_something, known);
	AUTO_FREE char *unused = command_values(licence->unused);
	AUTO_FREE char *values = xformat("%s%s", used, unused);
	if (!any(commands, does_something) && !meaning_is_marked(licence->marks, MEANS_SLOW) &&
	    !prose_has_cue(sentence, "screenshot|wait|let|set"))
		return error_set(err, EXIT_FAILED, "no command carries out the sentence");
	if (claim && vet_claim(licence->marks, claim, commands, known, err) < 0)
		return -1;
	return any(commands, does_something) ? vet_quoted_used(sentence, values, "command", err)
					     : 0;
}

bool vet_leaves_controls_open(const char *claim, const cJSON *commands)
{
	AUTO_FREE char *values = values_of(commands, command_checks, NULL);
	AUTO_JSON cJSON *names = reading_proper_names(claim);
	AUTO_JSON cJSON *quoted = prose_quoted(claim);

	/* Quotes say what is meant word for word, where capitals only hint at it. */
	JSON_EACH (name, json_first(quoted) ? quoted : names) {
		if (!prose_has(values, name->valuestring))
			return false;
	}
	return true;
}

static bool looks_made_up(const char *word, bool in_address)
{
	size_t length = strlen(word);

	if (strspn(word, "0123456789") == length)
		return length >= (in_address ? 1 : SHORTEST_NUMERIC_ID);
	return length >= SHORTEST_MIXED_ID && strpbrk(word, "0123456789");
}

/* What a command finds or visits. What it types is the model's own, and so is repeatable. */
static char *found_values(const cJSON *command, bool *in_address)
{
	AUTO_JSON cJSON *parts =
		json_build("[%j, %j, %j]", json_get(command, "target"),
			   json_get(command, "subject"), json_get(command, "conditions"));
	const char *url = command_address(command);

	*in_address = url != NULL;
	if (url)
		return xstrdup(url_after_origin(url));
	if (json_is(command, "verb", "set"))
		return xstrdup(command_argument(command, 1));
	return command_values(parts);
}

int vet_unfrozen(const struct licence *licence, const char *seen_before, const cJSON *command,
		 struct error *err)
{
	bool in_address;
	AUTO_FREE char *values = found_values(command, &in_address);

	for (const char *at = values; *at;) {
		size_t length = 0;

		while (isalnum((unsigned char)at[length]))
			length++;
		AUTO_FREE char *word = xstrndup(at, length);
		if (length && looks_made_up(word, in_address) && !strstr(licence->wording, word) &&
		    !strstr(licence->briefing, word) && !prose_has(seen_before, word))
			return error_set(
				err, EXIT_FAILED,
				"the app made up %s, and it will differ next time; capture "
				"it into a variable, or leave it out",
				word);
		at += text_starts(at, "{{") ? strcspn(at, "}") : length + !length;
	}
	return 0;
}
