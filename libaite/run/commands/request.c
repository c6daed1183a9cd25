/* request and call. */
#include <strings.h>
#include <sys/param.h>

#include "browser/context.h"
#include "core/base/file.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/faults/custody.h"
#include "run/subject.h"
#include "run/visitors/visitor.h"

enum {
	LONGEST_REMEMBERED_REPLY = 1024 * 1024,
	LEAST_OUTSIDE_MS = 1000, /* a poll's last try still gets time for an answer */
};

struct outside command_outside(struct execution *x, char **folder)
{
	*folder = command_path(x, "");
	return (struct outside){
		.variables = &x->variables,
		.folder = *folder,
		.base_url = json_string(x->result, "base_url"),
		.checks = settings_text(x->settings, SETTING_CHECKS),
		.deadline = MAX(x->deadline, clock_ms() + LEAST_OUTSIDE_MS),
		.gateway = &x->gateway,
	};
}

static int lost(const struct browser *browser, struct error *err)
{
	return error_set(err, EXIT_OUTSIDE, "%s", browser->trouble);
}

static int send_request(struct execution *x, const char *base_url, struct error *err)
{
	AUTO_FREE char *folder = NULL;
	AUTO_JSON cJSON *cookies = NULL;
	struct outside outside = command_outside(x, &folder);
	struct variables variables = {x->request_values, &x->mask};
	const struct visitor *visitor = x->requester;
	const char *context = visitor_context_of(visitor);

	outside.base_url = base_url;
	if (x->request_values)
		outside.variables = &variables;
	reply_release(&x->reply);
	x->request_action = x->journal.action;
	if (context_cookies(visitor->browser, context, &cookies) != ANSWERED)
		return lost(visitor->browser, err);
	if (outside_request(&outside, x->request, cookies, &x->reply, err) < 0)
		return -1;
	return context_set_cookies(visitor->browser, context, x->reply.cookies) == LOST
		       ? lost(visitor->browser, err)
		       : 0;
}

static bool has_wanted_status(const struct execution *x)
{
	int wanted = json_int(json_get(x->request, "options"), "status", 0);

	return wanted ? x->reply.status == wanted : x->reply.status / 100 == 2;
}

static bool reads_only(const cJSON *request)
{
	const char *method = cJSON_GetStringValue(json_first(json_get(request, "args")));

	return method && strcasecmp(method, "GET") == 0;
}

bool request_is_stale(const struct execution *x)
{
	return reads_only(x->request) && x->request_action != x->journal.action;
}

int request_refresh(struct execution *x, struct error *err)
{
	if (!reads_only(x->request)) {
		x->deadline = 0; /* its reply cannot change */
		return 0;
	}
	if (send_request(x, json_string(x->result, "base_url"), err) < 0)
		return -1;
	return has_wanted_status(x) ? 0 : error_set(err, EXIT_FAILED, "status %d", x->reply.status);
}

void request_remember(const struct execution *x, cJSON *memo)
{
	if (!x->request || !settings_flag(x->settings, SETTING_RESUME) ||
	    x->reply.body.length > LONGEST_REMEMBERED_REPLY)
		return;
	AUTO_FREE char *body = text_from_bytes(buf_text(&x->reply.body), x->reply.body.length);
	json_set(memo, "request", json_copy(x->request));
	json_set_string(memo, "reply", body);
	json_set_number(memo, "status", x->reply.status);
}

void request_recall(struct execution *x, const cJSON *memo)
{
	x->request = x->resumed_request = json_copy(json_get(memo, "request"));
	x->reply.status = json_int(memo, "status", 0);
	buf_add_text(&x->reply.body, json_text(memo, "reply"));
	if (x->request && settings_text(x->settings, SETTING_BASE_URL))
		execution_base_url(x);
}

/* For whoever is writing the next command. The values stay out: one may be a token. */
static void note_reply(struct execution *x)
{
	struct error not_json;
	AUTO_JSON cJSON *body =
		json_parse(buf_text(&x->reply.body), x->reply.body.length, &not_json);
	const cJSON *object = cJSON_IsArray(body) ? json_first(body) : body;
	AUTO_BUF struct buf keys = {0};

	JSON_EACH (field, cJSON_IsObject(object) ? object : NULL)
		buf_format(&keys, " .%s", field->string);
	command_note(x, "answered %d%s%s%s", x->reply.status, cJSON_IsArray(body) ? ", a list" : "",
		     keys.length ? ", with" : "", buf_text(&keys));
}

static int fail_unanswered(struct execution *x, const struct error *err)
{
	fail(x, strstr(err->text, "timed out") ? REASON_TIMEOUT : REASON_NAVIGATION, "%s",
	     err->text);
	return fail_wanting(x, "an answer", err->text);
}

/* Whether a fault run lets the command reach the app. A check that reads its reply then fails. */
static bool is_admitted(struct execution *x, const char *method, const char *address, bool is_due,
			cJSON **like)
{
	AUTO_JSON cJSON *said = json_build("[%j, %j]", json_get(x->command, "args"), x->options);
	AUTO_FREE char *body = text_equals(method, "GET") ? xstrdup("") : json_print(said);

	if (custody_admits(x, method, address, body, is_due, like))
		return true;
	custody_note_stop(x, method, address);
	command_note(x, "stopped");
	reply_release(&x->reply);
	return false;
}

int command_request(struct execution *x)
{
	struct error err = {0};
	AUTO_FREE char *absolute = outside_resolve_url(NULL, command_arg(x, 1), &err);
	const char *base_url = absolute ? NULL : execution_base_url(x);

	if (!absolute && !base_url)
		return -1;
	x->request = x->written;
	x->requester = x->visitor;
	cJSON_Delete(x->request_values);
	x->request_values = json_copy(x->variables.values);
	cJSON *like = NULL;
	if (!is_admitted(x, reads_only(x->request) ? "GET" : command_arg(x, 0), command_arg(x, 1),
			 !reads_only(x->request), &like))
		return 0;
	x->wrote |= !reads_only(x->request);
	err = (struct error){0};
	if (send_request(x, base_url, &err) < 0)
		return err.exit == EXIT_FAILED ? fail_unanswered(x, &err)
					       : fail_with_error(x, &err);
	custody_hear(x, like, buf_text(&x->reply.body));
	journal_add(&x->journal, "requests",
		    json_build("{method:%s, url:%s, kind:'request', status:%d}", command_arg(x, 0),
			       x->reply.url, x->reply.status));
	if (settings_flag(x->settings, SETTING_RESUME))
		note_reply(x);
	if (has_wanted_status(x))
		return 0;
	int wanted = json_int(x->options, "status", 0);
	AUTO_FREE char *expected = wanted ? xformat("status %d", wanted) : xstrdup("a 2xx status");
	AUTO_FREE char *found = xformat("status %d", x->reply.status);
	AUTO_FREE char *body = text_from_bytes(buf_text(&x->reply.body), x->reply.body.length);
	fail(x, REASON_MISMATCH, "%s %s answered %d: %s", command_arg(x, 0), x->reply.url,
	     x->reply.status, body);
	return fail_wanting(x, expected, found);
}

int command_call(struct execution *x)
{
	AUTO_FREE char *folder = NULL;
	struct outside outside = command_outside(x, &folder);
	struct error err = {0};
	cJSON *like = NULL;

	if (!is_admitted(x, "call", command_arg(x, 0), false, &like))
		return 0;
	x->wrote = true;
	if (outside_call(&outside, x->written, &err) == 0)
		return 0;
	if (err.exit != EXIT_FAILED)
		return fail_with_error(x, &err);
	return fail(x, clock_left(outside.deadline) ? REASON_MISMATCH : REASON_TIMEOUT, "%s",
		    err.text);
}
