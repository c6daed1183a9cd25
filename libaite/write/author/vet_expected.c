/* Whether what a model's check expects is what a person asked for. */
#include "write/author/vet.h"

#include <ctype.h>

#include "language/script/template.h"
#include "write/author/shape.h"
#include "write/journey/meaning.h"
#include "write/journey/prose.h"
#include "write/journey/reading.h"
#include "write/live/commands.h"

struct expectation {
	const char *wording;
	const char *sentence;
	const cJSON *known;
	const struct licence *licence;
};

static int vet_piece(const char *piece, bool is_variable, void *arg, struct error *err)
{
	const struct expectation *expectation = arg;
	AUTO_FREE char *words = text_collapse(piece);

	/* Spaces and punctuation between variables claim nothing. */
	if (is_variable || !words[strspn(words, " /#:-_.,()")] ||
	    prose_has(expectation->wording, words))
		return 0;
	return error_set(err, EXIT_FAILED, "it expects \"%s\", which nobody asked for", words);
}

static int vet_literal(const struct expectation *expectation, const char *template,
		       struct error *err)
{
	AUTO_FREE char *text = template_with(template, expectation->known);

	return template_each(text, vet_piece, (void *)expectation, err);
}

static int add_words(const char *piece, bool is_variable, void *words, struct error *err)
{
	(void)err;
	buf_add_text(words, is_variable ? " " : piece);
	return 0;
}

/* Failing the very words, the same words in the page's own grammar. */
static int vet_text(const struct expectation *expectation, const char *template, struct error *err)
{
	AUTO_FREE char *text = template_with(template, expectation->known);
	AUTO_BUF struct buf words = {0};

	if (vet_literal(expectation, template, err) == 0)
		return 0;
	if (template_each(text, add_words, &words, err) < 0)
		return -1;
	AUTO_FREE char *unsaid =
		reading_new_word(expectation->wording, expectation->sentence, buf_text(&words));
	if (!unsaid)
		return 0;
	return error_set(err, EXIT_FAILED,
			 "it expects \"%s\", which nobody asked for; expect only what was said, "
			 "with text~: or contains: if the page says more",
			 unsaid);
}

static int vet_pattern(const struct expectation *expectation, const char *pattern,
		       struct error *err)
{
	if (vet_literal(expectation, pattern, err) == 0)
		return 0;
	AUTO_FREE char *words = shape_words(pattern, err);
	if (!words)
		return -1;
	return *words ? vet_text(expectation, words, err) : 0;
}

static int vet_number(const struct expectation *expectation, const char *template,
		      struct error *err)
{
	AUTO_FREE char *number = template_with(template, expectation->known);

	if (strstr(number, "{{") || prose_has_number(expectation->wording, number))
		return 0;
	return error_set(err, EXIT_FAILED, "it expects %s, which nobody asked for", number);
}

static int vet_direction(const struct licence *licence, const cJSON *condition, struct error *err)
{
	const char *wording = licence_sentence(licence);
	bool negative = *json_text(condition, "value") == '-';
	bool falls = licence_means(licence, MEANS_DOWN);
	bool rises = licence_means(licence, MEANS_UP);

	if (json_is(condition, "op", "above") && !licence_means(licence, MEANS_ABOVE) && !rises)
		return error_set(err, EXIT_FAILED, "nobody asked for 'above'");
	if (json_is(condition, "op", "below") && !licence_means(licence, MEANS_BELOW) && !falls)
		return error_set(err, EXIT_FAILED, "nobody asked for 'below'");
	if (json_is(condition, "number", "changed-by") && json_is(condition, "op", "equals") &&
	    falls != rises && negative != falls && !json_is(condition, "value", "0"))
		return error_set(err, EXIT_FAILED, "it expects a change in the other direction");
	if (negative && !json_is(condition, "number", "changed-by") &&
	    !strstr(wording, json_text(condition, "value")) && !strstr(wording, "−") &&
	    !licence_means(licence, MEANS_NEGATIVE))
		return error_set(err, EXIT_FAILED, "nobody asked for a number below zero");
	return 0;
}

/* A state may go unsaid, but not when only its opposite is said. */
static int vet_state(const char *wording, const char *state, struct error *err)
{
	static const char *const pairs[][2] = {{"enabled", "disabled"}, {"checked", "unchecked"}};

	for (size_t i = 0; i < COUNT_OF(pairs); i++) {
		const char *opposite = pairs[i][text_equals(state, pairs[i][0])];

		if ((text_equals(state, pairs[i][0]) || text_equals(state, pairs[i][1])) &&
		    prose_has(wording, opposite) && !prose_has(wording, state) &&
		    !prose_denies(wording))
			return error_set(err, EXIT_FAILED, "it expects %s, which nobody asked for",
					 state);
	}
	return 0;
}

static int vet_condition(const struct expectation *expectation, const cJSON *condition,
			 struct error *err)
{
	const char *value = json_text(condition, "value");

	if (json_is(condition, "op", "is"))
		return vet_state(expectation->sentence, value, err);
	if (json_is(condition, "op", "order"))
		return 0;
	if (json_is(condition, "op", "count"))
		return text_has_word("0 1", value) ? 0 : vet_number(expectation, value, err);
	if (json_is(condition, "op", "matches"))
		return vet_pattern(expectation, value, err);
	if (!json_get(condition, "number"))
		return vet_text(expectation, value, err);
	if (vet_direction(expectation->licence, condition, err) < 0)
		return -1;
	return vet_number(expectation, value, err);
}

/* As in `@class='open'`, which is markup just as a CSS selector is. */
static bool follows_attribute(const char *xpath, const char *literal)
{
	size_t end = (size_t)(literal - xpath);

	while (end > 0 && strchr("'\" =!,", xpath[end - 1]))
		end--;
	while (end > 0 && (isalnum((unsigned char)xpath[end - 1]) || xpath[end - 1] == '-'))
		end--;
	return end > 0 && xpath[end - 1] == '@';
}

static bool is_only_markup(const char *xpath, const char *literal)
{
	for (const char *at = xpath; *literal && (at = strstr(at, literal)); at++) {
		if (at > xpath && strchr("'\"", at[-1]) && !follows_attribute(xpath, at))
			return false;
	}
	return true;
}

/* With no condition, what a target says is what is expected. A selector can quote text too. */
static int vet_form(const struct expectation *expectation, const cJSON *form, struct error *err)
{
	const char *value = json_text(form, "value");
	AUTO_JSON cJSON *quoted = prose_quoted(value);

	if (text_has_word("text name label placeholder", json_string(form, "by")))
		return vet_text(expectation, value, err);
	JSON_EACH (text, json_is(form, "by", "xpath") ? quoted : NULL) {
		if (!is_only_markup(value, text->valuestring) &&
		    vet_text(expectation, text->valuestring, err) < 0)
			return -1;
	}
	return 0;
}

/* What the form calls a control: "link" for `role:link name:…`. NULL if it names none. */
static const char *control_named(const cJSON *target, const cJSON *form)
{
	static const char roles[] = "button link tab menuitem checkbox radio switch textbox "
				    "searchbox combobox slider spinbutton";

	if (text_has_word("label placeholder", json_string(form, "by")))
		return "field";
	JSON_EACH (other, json_is(form, "by", "name") ? json_get(target, "forms") : NULL) {
		if (json_is(other, "by", "role") && text_has_word(roles, json_text(other, "value")))
			return json_text(other, "value");
	}
	return NULL;
}

/*
 * "I am signed in" is shown by a control, whatever the app calls it. "There is a refund button"
 * speaks of the name itself, and so does a name with a number in it.
 */
static bool only_names_control(const struct expectation *expectation, const cJSON *target,
			       const cJSON *form)
{
	const char *control = control_named(target, form);
	const char *name = json_text(form, "value");

	if (!expectation->licence->may_name_controls || !control || strpbrk(name, "0123456789"))
		return false;
	return !prose_has(expectation->sentence, control) ||
	       reading_shares_word(expectation->sentence, name);
}

static int vet_subject(const struct expectation *expectation, const cJSON *command,
		       struct error *err)
{
	const cJSON *subject = json_get(command, "subject");
	const cJSON *first = json_first(json_get(command, "conditions"));
	bool only_locates = first && !json_is(first, "op", "count");

	if (text_has_word("url title dialog", json_string(subject, "kind")) ||
	    (json_is(subject, "kind", "download") && !first))
		return vet_text(expectation, json_text(subject, "value"), err);
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (!only_locates &&
		    !only_names_control(expectation, json_get(command, "target"), form) &&
		    vet_form(expectation, form, err) < 0)
			return -1;
	}
	return 0;
}

int vet_expected(const struct licence *licence, const cJSON *earlier, const cJSON *command,
		 struct error *err)
{
	AUTO_JSON cJSON *known = commands_settings(earlier, licence->declared);
	AUTO_FREE char *declared = command_values(licence->declared);
	AUTO_FREE char *amounts = command_values(json_get(licence->marks, "amounts"));
	bool may_be_none = meaning_is_marked(licence->marks, MEANS_ABSENT);
	AUTO_FREE char *wording = xformat("%s\n%s\n%s\n%s", licence->wording, declared, amounts,
					  may_be_none ? "0" : "");
	struct expectation expectation = {wording, licence_sentence(licence), known, licence};
	int status = json_int(json_get(command, "options"), "status", 0);
	AUTO_FREE char *status_text = xformat("%d", status);

	if (status >= 400 && vet_number(&expectation, status_text, err) < 0)
		return -1;
	if (!text_has_word("verify verifyNot", json_string(command, "verb")))
		return 0;
	JSON_EACH (condition, json_get(command, "conditions")) {
		if (vet_condition(&expectation, condition, err) < 0)
			return -1;
	}
	return vet_subject(&expectation, command, err);
}
