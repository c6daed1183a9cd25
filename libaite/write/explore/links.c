/* Telling a link that only shows a page from one that acts, by what it would send. */
#include "write/explore/explore.h"

#include <utf8proc.h>

#include "browser/writes.h"
#include "core/base/url.h"
#include "core/stream/status.h"
#include "language/script/script.h"
#include "language/script/template.h"
#include "repair/lock/effects.h"

enum {
	CLICK_MS = 1000,
	SENDING_MS = 200,
};

/* A router may fetch a page's code before it changes the address. */
static const char *const code_paths[] = {"/**/*.js", "/**/*.mjs", "/**/*.css", "/**/*.jsx",
					 "/**/*.ts", "/**/*.tsx", "/**/*.vue"};

static bool is_named(const char *words)
{
	for (int32_t letter; (letter = text_next(&words));) {
		if (strchr("LN", *utf8proc_category_string(letter)))
			return true;
	}
	return false;
}

/* /people/3 shows a record. /people/3/x, and /x/3 on that record's page, do x to it. */
static bool does_something_to_a_record(const char *href, const char *page)
{
	AUTO_FREE char *shape = effect_path(NULL, href);
	AUTO_FREE char *path = url_path(href);
	AUTO_FREE char *here = url_path(page);
	const char *id = strstr(shape, "/*");

	if (!id)
		return false;
	if (id[strlen("/*") + strspn(id + strlen("/*"), "/")])
		return true;
	AUTO_FREE char *own = xformat("%s/", path + (id - shape));
	AUTO_FREE char *ids = xformat("%s/", here);
	own[strcspn(own + 1, "/") + 2] = '\0';
	return strstr(ids, own) != NULL;
}

bool link_is_plain(const cJSON *link, const char *page)
{
	const char *href = json_text(link, "href");
	bool has_parameters = href[strcspn(href, "?#")] == '?';

	return *href == '/' && href[1] != '/' && href[1] != '\\' && !has_parameters &&
	       !json_bool(link, "acts") && is_named(json_text(link, "words")) &&
	       !does_something_to_a_record(href, page);
}

/* Takes args and options. */
static cJSON *add(cJSON *commands, const char *verb, cJSON *args, cJSON *options)
{
	cJSON *command = json_build("{line:%d, source:%s, verb:%s, args:%J, options:%J}", 1, verb,
				    verb, args, options);

	cJSON_AddItemToArray(commands, command);
	return command;
}

/* The server never hears of these, and a page that asks for one stays where it is. */
static void add_holding(cJSON *commands, const char *method)
{
	add(commands, "mock", json_build("[%s, '/**']", method), json_build("{status:204}"));
}

static void add_passing(cJSON *commands, const char *method, const char *path)
{
	AUTO_FREE char *pattern = template_from_text(path);

	add(commands, "mock", json_build("[%s, %s]", method, pattern), json_build("{delay:1}"));
}

/* Returns how many of the commands passed, or -1. */
static int try(struct live *live, const cJSON *commands, struct error *err)
{
	AUTO_JSON cJSON *outcome = live_try(live, commands, err);
	int passed = 0;

	JSON_EACH (command, json_get(outcome, "commands"))
		passed += status_is(command, STATUS_PASSED);
	return outcome ? passed : -1;
}

int links_hold_writes(struct live *live, const cJSON *first_visit, struct error *err)
{
	static const char *const methods[] = {"POST", "PUT", "PATCH", "DELETE"};
	AUTO_JSON cJSON *commands = cJSON_CreateArray();

	for (size_t i = 0; i < COUNT_OF(methods); i++)
		add_holding(commands, methods[i]);
	JSON_EACH (request, json_get(json_get(first_visit, "evidence"), "requests")) {
		AUTO_FREE char *path = url_path(json_text(request, "url"));

		if (request_writes(request))
			add_passing(commands, json_text(request, "method"), path);
	}
	int passed = try(live, commands, err);
	if (passed >= 0 && passed < cJSON_GetArraySize(commands))
		return error_set(err, EXIT_OUTSIDE, "cannot hold the pages' writes back");
	return passed < 0 ? -1 : 0;
}

int link_open(struct live *live, const char *address, struct error *err)
{
	AUTO_FREE char *written = template_from_text(address);
	AUTO_JSON cJSON *commands = cJSON_CreateArray();

	add(commands, "goto", json_build("[%s]", written), cJSON_CreateObject());
	return try(live, commands, err);
}

static cJSON *rehearsal_of(const cJSON *target, const char *href)
{
	cJSON *commands = cJSON_CreateArray();
	AUTO_FREE char *path = url_path(href);
	AUTO_FREE char *under = xformat("GET %s%s**", path, text_ends(path, "/") ? "" : "/");
	AUTO_FREE char *route = template_from_text(under);

	add_holding(commands, "ANY");
	for (size_t i = 0; i < COUNT_OF(code_paths); i++)
		add_passing(commands, "GET", code_paths[i]);
	json_set(add(commands, "click", cJSON_CreateArray(), json_build("{timeout:%d}", CLICK_MS)),
		 "target", json_copy(target));
	json_set(add(commands, "verify", cJSON_CreateArray(),
		     json_build("{timeout:%d}", SENDING_MS)),
		 "subject", json_build("{kind:'sent', value:%s}", route));
	return commands;
}

static int end_rehearsal(struct live *live, struct error *err)
{
	AUTO_JSON cJSON *commands = cJSON_CreateArray();

	add(commands, "unmock", json_build("['ANY', '/**']"), cJSON_CreateObject());
	return try(live, commands, err);
}

static bool is_at(const struct live *live, const char *address)
{
	AUTO_FREE char *path = url_path(json_text(live->state, "url"));
	AUTO_FREE char *wanted = url_path(address);

	return text_equals(path, wanted);
}

int link_goes_straight(struct live *live, const cJSON *link, const char *page, struct error *err)
{
	struct error unreadable;
	AUTO_JSON cJSON *target = script_parse_target(json_text(link, "target"), &unreadable);
	int opened = target ? link_open(live, page, err) : 0;

	if (opened <= 0)
		return opened;
	AUTO_JSON cJSON *commands = rehearsal_of(target, json_text(link, "href"));
	int all = cJSON_GetArraySize(commands);
	int passed = try(live, commands, err);
	bool has_routed = passed == all - 1 && !is_at(live, page);
	if (passed < 0 || end_rehearsal(live, err) < 0)
		return -1;
	return passed == all || has_routed;
}
