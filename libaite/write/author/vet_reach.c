/* What a model's command may touch. This is what holds when a page talks a model into something. */
#include "write/author/vet.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/web/http_client.h"
#include "language/script/template.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"

const char *licence_sentence(const struct licence *licence)
{
	return licence->sentence ? licence->sentence : licence->wording;
}

static bool is_named(const struct licence *licence, const char *phrase)
{
	return prose_has(licence->wording, phrase) || prose_has(licence->briefing, phrase);
}

static int vet_variable(const char *piece, bool is_variable, void *arg, struct error *err)
{
	const struct licence *licence = arg;
	AUTO_FREE char *written = xformat("{{%s}}", piece);

	if (!is_variable || !strchr(piece, ':') || strstr(licence->wording, written) ||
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
	    (origin && (names_site(licence->wording, site) || names_site(licence->briefing, site))))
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

static int vet_options(const struct licence *licence, const cJSON *command, struct error *err)
{
	const cJSON *options = json_get(command, "options");

	if (json_get(options, "effect"))
		return error_set(err, EXIT_FAILED, "effect: turns a gate off");
	if (json_bool(options, "optional") &&
	    !prose_has_cue(licence_sentence(licence),
			   "if|optional|optionally|any|unless|may|might"))
		return error_set(err, EXIT_FAILED, "nothing says that this action is optional");
	if ((json_get(options, "timeout") || json_is(command, "verb", "sleep")) &&
	    !prose_has_cue(licence_sentence(licence),
			   "wait|timeout|second|seconds|minute|minutes") &&
	    !prose_has_cue(licence->briefing, "timeout|second|seconds|minute|minutes"))
		return error_set(err, EXIT_FAILED,
				 "nothing asks for more time; every command waits by itself");
	if (json_is(command, "verb", "as") && json_bool(options, "session") &&
	    !is_named(licence, command_argument(command, 0)))
		return error_set(err, EXIT_FAILED, "that session was not given to you");
	return 0;
}

int vet_reach(const struct licence *licence, const cJSON *command, struct error *err)
{
	if (vet_variables(licence, command, err) < 0 || vet_files(licence, command, err) < 0 ||
	    vet_options(licence, command, err) < 0)
		return -1;
	if (json_is(command, "verb", "call"))
		return vet_call(licence, command_argument(command, 0), err);
	return 0;
}
