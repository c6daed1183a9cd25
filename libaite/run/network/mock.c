/* mock, unmock, offline and online. */
#include "browser/operations.h"
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/web/http_headers.h"
#include "core/web/static_files.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/network/route.h"
#include "run/outside/json_source.h"
#include "run/visitors/session.h"

enum {
	ANSWER_MAX_BYTES = 16 * 1024 * 1024
};

static int read_body(struct execution *x, cJSON *mock, struct buf *body, struct error *err)
{
	const char *json = json_string(json_get(x->written, "options"), "json");

	if (json_string(x->options, "file")) {
		AUTO_FREE char *path = command_path(x, json_text(x->options, "file"));

		if (file_read(path, ANSWER_MAX_BYTES, body, err) < 0)
			return -1;
		AUTO_FREE char *type = media_type(path, body);
		json_set_string(mock, "type", type);
		return 0;
	}
	AUTO_FREE char *text = json ? json_source_expand(&x->variables, json, err)
				    : xstrdup(json_text(x->options, "body"));
	AUTO_JSON cJSON *parsed = json && text ? json_parse(text, strlen(text), err) : NULL;
	if (json && !parsed)
		return error_prefix(err, "the mock's answer");
	json_set_string(mock, "type", json ? "application/json" : NULL);
	buf_add_text(body, text);
	return 0;
}

static int read_headers(const cJSON *lines, cJSON *mock, struct error *err)
{
	JSON_EACH (line, lines) {
		const char *text = line->valuestring;
		AUTO_FREE char *name = xstrndup(text, strcspn(text, ":"));
		const char *colon = text + strlen(name);

		if (!*colon || !http_is_token(name, strlen(name)) || strpbrk(text, "\r\n"))
			return error_set(err, EXIT_INVALID, "a header must read 'Name: value'");
		json_append(mock, "headers",
			    json_build("{name:%s, value:%s}", name,
				       colon + 1 + strspn(colon + 1, " ")));
	}
	return 0;
}

static bool only_delays(const cJSON *options)
{
	JSON_EACH (option, options) {
		if (text_has_word("json body file status header", option->string))
			return false;
	}
	return json_get(options, "delay") && !json_bool(options, "fail");
}

int command_mock(struct execution *x)
{
	AUTO_JSON cJSON *mock = json_copy(x->options);
	AUTO_JSON cJSON *own = json_build("{method:%s, path:%s, written:%j, passes:%b, headers:[]}",
					  command_arg(x, 0), command_arg(x, 1), x->written,
					  only_delays(x->options));
	AUTO_BUF struct buf body = {0};
	struct error err = {0};

	sessions_note_storage(x);
	json_merge(mock, own);
	if (read_body(x, mock, &body, &err) < 0 ||
	    read_headers(json_get(x->options, "header"), mock, &err) < 0)
		return fail_with_error(x, &err);
	AUTO_FREE char *encoded = base64_encode(buf_text(&body), body.length);
	json_set_string(mock, "body", encoded);
	if (!x->mocks)
		x->mocks = cJSON_CreateArray();
	cJSON_AddItemToArray(x->mocks, json_steal(&mock));
	network_recast(x);
	return 0;
}

int command_unmock(struct execution *x)
{
	bool found = false;

	JSON_EACH (mock, x->mocks) {
		if (!json_is(mock, "method", command_arg(x, 0)) ||
		    !json_is(mock, "path", command_arg(x, 1)))
			continue;
		json_set_bool(mock, "removed", true);
		found = true;
	}
	network_recast(x);
	if (found || x->cleaning_up)
		return 0;
	return fail_at_limit(x, "no mock is spelled %s %s", command_arg(x, 0), command_arg(x, 1));
}

static const cJSON *first_unused(const struct execution *x)
{
	JSON_EACH (mock, x->mocks) {
		if (!json_get(mock, "answered") && !json_bool(mock, "optional"))
			return mock;
	}
	return NULL;
}

static enum attempt attempt_all_used(struct execution *x, struct look *look, void *unused)
{
	const cJSON *mock = first_unused(x);

	(void)look;
	(void)unused;
	if (!mock)
		return ATTEMPT_DONE;
	AUTO_FREE char *route =
		xformat("%s %s", json_text(mock, "method"), json_text(mock, "path"));
	AUTO_FREE char *instead = sent_instead(x, route);
	fail(x, REASON_NO_EFFECT,
	     "the mock of %s answered nothing (if that is meant, add optional:true)", route);
	return attempt_again(fail_wanting(x, route, instead));
}

/* Someone trying commands in an open page has not come to the end. */
int mocks_finish(struct execution *x)
{
	if (!first_unused(x) || settings_flag(x->settings, SETTING_RESUME))
		return 0;
	x->deadline = clock_ms() + x->timeout;
	if (wait_beside_page(x, attempt_all_used, NULL) == 0)
		return 0;
	if (first_unused(x))
		x->blamed = (struct place){x->step, json_get(first_unused(x), "written"), x->entry};
	return -1;
}

cJSON *mocks_account(const struct execution *x)
{
	cJSON *account = x->mocks ? cJSON_CreateArray() : NULL;

	JSON_EACH (mock, x->mocks) {
		const cJSON *written = json_get(mock, "written");

		cJSON_AddItemToArray(account, json_build("{source:%s, line:%j, answered:%d}",
							 json_text(written, "source"),
							 json_get(written, "line"),
							 json_int(mock, "answered", 0)));
	}
	return account;
}

static void set_connection(struct browser *browser, const void *offline)
{
	browser->can->set_offline(browser, *(const bool *)offline);
}

int command_connection(struct execution *x)
{
	sessions_note_storage(x);
	x->journal.offline = json_is(x->command, "verb", "offline");
	network_recast(x);
	return action_on_every_browser(x, set_connection, &x->journal.offline);
}
