#include "run/visitors/isolated.h"

#include "browser/context.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "core/web/http_client.h"
#include "run/failure.h"
#include "run/visitors/session.h"
#include "run/visitors/storage.h"
#include "run/visitors/visitor.h"

static int copy_origin(struct execution *x, const char *url, cJSON *origins)
{
	AUTO_FREE char *origin = url ? http_origin(url) : NULL;
	cJSON *contents = NULL;

	if (!origin || json_get(origins, origin))
		return 0;
	if (storage_ask_origin(x, origin, json_build("{ask:'copyStorage'}"), &contents) < 0)
		return -1;
	json_set(origins, origin, contents);
	return 0;
}

/* Chrome cannot list the sites that have stored something, so these are the ones known to matter.
 */
static int copy_storage(struct execution *x, const char *start, cJSON *origins)
{
	const cJSON *stored = x->visitor->session.stored;
	const char *urls[] = {
		start,
		settings_text(x->settings, SETTING_BASE_URL),
		json_string(json_get(stored, "check"), "url"),
		json_string(json_get(stored, "sign_in"), "url"),
		json_string(json_get(stored, "sign_in"), "base_url"),
	};

	for (size_t i = 0; i < COUNT_OF(urls); i++) {
		if (copy_origin(x, urls[i], origins) < 0)
			return -1;
	}
	return 0;
}

static cJSON *make_copy(struct execution *x, const char *name, const char *start)
{
	const struct visitor *visitor = session_visitor(x, name);
	AUTO_JSON cJSON *origins = cJSON_CreateObject();
	AUTO_JSON cJSON *cookies = NULL;

	if (!visitor || copy_storage(x, start, origins) < 0)
		return NULL;
	enum call_end end = context_cookies(x->browser, "", &cookies);
	if (end != ANSWERED) {
		fail_with_call(x, end);
		return NULL;
	}
	AUTO_JSON cJSON *now = json_build("{cookies:%j}", cookies);
	AUTO_FREE char *file = path_join(visitor->session.folder, "session.json");
	cJSON *copy = json_build("{file:%s, origins:%j, cookies:%J, credentials:%j}", file, origins,
				 session_cookies(&(struct session){.stored = now}),
				 session_credentials(&visitor->session));
	journal_restart(&x->journal);
	visitors_end(x);
	AUTO_FREE char *stamp = file_stamp(file);
	json_set_string(copy, "stamp", stamp);
	return copy;
}

const cJSON *isolated_copy(struct execution *x)
{
	struct error err = {0};
	AUTO_FREE char *name = variables_expand(&x->variables, json_text(x->test, "session"), &err);
	AUTO_FREE char *start = name && json_get(x->test, "start") ? storage_start_origin(x) : NULL;

	if (!name) {
		fail_with_error(x, &err);
		return NULL;
	}
	failure_clear(x); /* a start page that belongs to no site has no storage */
	const cJSON *known = json_get(x->stage->session_copies, name);
	AUTO_FREE char *stamp = known ? file_stamp(json_text(known, "file")) : NULL;
	if (json_is(known, "stamp", stamp) &&
	    (!start || json_get(json_get(known, "origins"), start)))
		return known;
	if (!x->stage->session_copies)
		x->stage->session_copies = cJSON_CreateObject();
	json_set(x->stage->session_copies, name, make_copy(x, name, start));
	return json_get(x->stage->session_copies, name);
}

int isolated_pour(struct execution *x, const cJSON *copy)
{
	struct browser *browser = x->browser;
	const cJSON *credentials = json_get(copy, "credentials");
	enum call_end end =
		context_set_cookies(browser, visitor_context(x), json_get(copy, "cookies"));

	if (end != ANSWERED)
		return fail_with_call(x, end);
	if (json_first(credentials)) {
		json_set(browser->credentials, x->visitor->context, json_copy(credentials));
		browser->passkeys = browser->deep_state = true;
		passkeys_attach(browser, x->visitor->tab);
	}
	JSON_EACH (contents, json_get(copy, "origins")) {
		if (!json_bool(contents, "empty") &&
		    storage_ask_origin(x, contents->string,
				       json_build("{ask:'pourStorage', contents:%j}", contents),
				       NULL) < 0)
			return -1;
	}
	return 0;
}
