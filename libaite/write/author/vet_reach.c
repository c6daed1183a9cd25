/* What a model's command may touch. This is what holds when a page talks a model into something. */
#include "write/author/vet.h"

#include <unistd.h>

#include "audit/readiness/waivers.h"
#include "core/base/file.h"
#include "core/web/http_client.h"
#include "language/script/print.h"
#include "language/script/template.h"
#include "repair/locate/hazards.h"
#include "write/journey/meaning.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"

enum {
	LONGEST_PAUSE_MS = 5000,
	LONGEST_UNASKED_WAIT_MS = 60000,
};

const char *licence_sentence(const struct licence *licence)
{
	return licence->sentence ? licence->sentence : licence->wording;
}

bool licence_means(const struct licence *licence, enum meaning meaning)
{
	return meaning_has(licence->marks, licence_sentence(licence), meaning);
}

static const char *trusted_wording(const struct licence *licence)
{
	return licence->untrusted ? "" : licence->wording;
}

static bool is_named(const struct licence *licence, const char *phrase)
{
	return prose_has(trusted_wording(licence), phrase) || prose_has(licence->briefing, phrase);
}

static int vet_variable(const char *piece, bool is_variable, void *arg, struct error *err)
{
	const struct licence *licence = arg;
	AUTO_FREE char *written = xformat("{{%s}}", piece);

	if (!is_variable || !strchr(piece, ':') || strstr(trusted_wording(licence), written) ||
	    strstr(licence->briefing, written))
		return 0;
	return error_set(err, EXIT_FAILED, "%s was not given to you", written);
}

static int vet_variables(const struct licence *licence, const cJSON *part, struct error *err)
{
	if (cJSON_IsString(part))
		return template_each(part->valuestring, vet_variable, (void *)licence, err);
	JSON_EACH (child, part) {
		if (!text_equals(child->string, "source") && vet_variables(licence, child, err) < 0)
			return -1;
	}
	return 0;
}

static int vet_files(const struct licence *licence, const cJSON *command, struct error *err)
{
	AUTO_JSON cJSON *paths = command_paths(command);

	JSON_EACH (item, paths) {
		const char *path = item->valuestring;
		/* A bare word such as "notes" is in many a sentence that names no file. */
		bool named = is_named(licence, path) && strpbrk(path, "./{");

		if (!named && !json_list_has(licence->files, path))
			return error_set(err, EXIT_FAILED, "the file '%s' was not given to you",
					 path);
	}
	return 0;
}

/* The scheme and host as written, when the address has either. */
static char *site_of(const char *url)
{
	size_t scheme = strcspn(url, ":/?#");

	if (url[scheme] != ':' && strspn(url, "/\\") < 2)
		return NULL;
	const char *host = url + (url[scheme] == ':' ? scheme + 1 : 0);
	host += strspn(host, "/\\");
	return xstrndup(url, host - url + strcspn(host, "/?#"));
}

static bool names_site(const char *text, const char *site)
{
	for (const char *at = text; (at = strcasestr(at, site)); at++) {
		const char *end = at + strlen(site);

		if (!end[strspn(end, ".,;")] || strchr("/?# \n\"'`)>", end[strspn(end, ".,;")]))
			return true;
	}
	return false;
}

bool vet_site_is_unknown(const char *url)
{
	const char *variable = strstr(url, "{{");
	const char *host = strstr(url, "://");
	const char *path = host ? host + 3 + strcspn(host + 3, "/") : url + 1;

	return variable && variable <= path - (host != NULL) && !text_starts(variable, "{{env:");
}

int vet_address(const struct licence *licence, const char *url, struct error *err)
{
	AUTO_FREE char *printable = text_printable(url);
	AUTO_FREE char *site = site_of(url);
	AUTO_FREE char *origin = site ? http_origin(url) : NULL;
	AUTO_FREE char *home = licence->base_url ? http_origin(licence->base_url) : NULL;

	/* Browsers drop these, which can turn a path into another site's address. */
	if (*url == ' ' || !text_equals(printable, url))
		return error_set(err, EXIT_FAILED, "'%s' is not a plain address", printable);
	if (!site || text_equals(origin, home) ||
	    (origin &&
	     (names_site(trusted_wording(licence), site) || names_site(licence->briefing, site))))
		return 0;
	return error_set(err, EXIT_FAILED, "%s is not the app, and was not given to you", site);
}

static int vet_call(const struct licence *licence, const char *name, struct error *err)
{
	AUTO_FREE char *path = path_join(licence->checks, name);

	if (!strpbrk(name, "/{") && access(path, X_OK) == 0 && !folder_exists(path))
		return 0;
	return error_set(err, EXIT_FAILED, "'%s' is not among the programs that `call` may run",
			 name);
}

static bool may_take_time(const struct licence *licence, const cJSON *command)
{
	const cJSON *options = json_get(command, "options");

	if (licence_means(licence, MEANS_SLOW) ||
	    prose_has_cue(licence->briefing, "timeout|second|seconds|minute|minutes"))
		return true;
	if (json_is(command, "verb", "sleep"))
		return licence->may_pause && json_int(options, "ms", 0) <= LONGEST_PAUSE_MS;
	return (licence->may_pause || licence->may_wait) &&
	       json_int(options, "timeout", 0) <= LONGEST_UNASKED_WAIT_MS;
}

static int vet_options(const struct licence *licence, const cJSON *command, struct error *err)
{
	const cJSON *options = json_get(command, "options");

	if (json_get(options, "effect"))
		return error_set(err, EXIT_FAILED, "effect: turns a gate off");
	if (json_bool(options, "optional") && !licence_means(licence, MEANS_OPTIONAL))
		return error_set(err, EXIT_FAILED, "nothing says that this action is optional");
	if ((json_get(options, "timeout") || json_is(command, "verb", "sleep")) &&
	    !may_take_time(licence, command))
		return error_set(err, EXIT_FAILED,
				 "nothing asks for more time; every command waits by itself");
	if (json_is(command, "verb", "mock") &&
	    !meaning_has(licence->untrusted ? NULL : licence->marks, trusted_wording(licence),
			 MEANS_MOCK) &&
	    !prose_has_cue(licence->briefing, "mock|mocks|mocked"))
		return error_set(err, EXIT_FAILED, "nothing asks to stand in for the app");
	if (json_is(command, "verb", "as") && json_bool(options, "session") &&
	    !is_named(licence, command_argument(command, 0)))
		return error_set(err, EXIT_FAILED, "that session was not given to you");
	return 0;
}

char *vet_waiver_subject(const cJSON *command, const char *request)
{
	AUTO_JSON cJSON *bare = json_copy(command);

	json_set(json_get(bare, "options"), "waive", NULL);
	AUTO_FREE char *printed = script_print_command(bare);
	return xformat("%s\n%s", printed, request ? request : "");
}

static int vet_waivers(const struct licence *licence, const cJSON *command, struct error *err)
{
	JSON_EACH (waiver, json_get(json_get(command, "options"), "waive")) {
		AUTO_FREE char *request = waiver_request(waiver->valuestring);
		AUTO_FREE char *subject = vet_waiver_subject(command, request);
		AUTO_FREE char *written = xformat("waive:\"%s\"", waiver->valuestring);

		if (!json_list_has(licence->waivable, subject) &&
		    !strstr(trusted_wording(licence), written))
			return error_set(err, EXIT_FAILED, "that fault may not be waived");
	}
	return 0;
}

int vet_harmless(const char *words, struct error *err)
{
	AUTO_FREE char *alarm = hazard_gained("", words);

	return alarm ? error_set(err, EXIT_FAILED, "it may be destructive: %s", alarm) : 0;
}

/* What a control does is known only from its words, so it must be named by all of them. */
static int vet_no_harm(const cJSON *command, struct error *err)
{
	const char *verb = json_text(command, "verb");
	const cJSON *forms = json_get(json_get(command, "target"), "forms");
	AUTO_FREE char *words = command_values(forms ? forms : json_get(command, "args"));
	bool is_worded = false;

	JSON_EACH (form, forms)
		is_worded |= text_has_word("text name label", json_string(form, "by")) &&
			     !json_bool(form, "partial") &&
			     !text_starts(json_text(form, "value"), "{{");
	if (text_has_word("call press", verb) ||
	    json_is(json_get(command, "options"), "dialog", "accept") ||
	    (text_equals(verb, "request") && !text_equals(command_argument(command, 0), "GET")))
		return error_set(err, EXIT_FAILED,
				 "it may be destructive; click a control instead");
	if (text_has_word("click doubleClick tap", verb) && !is_worded)
		return error_set(err, EXIT_FAILED, "name the control by its words, in full");
	return command_acts(command) ? vet_harmless(words, err) : 0;
}

int vet_reach(const struct licence *licence, const cJSON *command, struct error *err)
{
	if (vet_variables(licence, command, err) < 0 || vet_files(licence, command, err) < 0 ||
	    vet_options(licence, command, err) < 0 || vet_waivers(licence, command, err) < 0)
		return -1;
	if (licence->harmless && vet_no_harm(command, err) < 0)
		return -1;
	if (json_is(command, "verb", "call"))
		return vet_call(licence, command_argument(command, 0), err);
	return 0;
}
