#include "run/evidence/bodies.h"

#include "browser/exchanges.h"
#include "core/secret/credentials.h"

enum {
	MOST_READ = 25,
	READING_MS = 1000,
};

static bool trace_is(const struct execution *x, const char *word)
{
	return text_equals(settings_text(x->settings, SETTING_TRACE), word);
}

static void read_answer(struct browser *browser, cJSON *exchange, int64_t deadline)
{
	AUTO_BUF struct buf body = {0};

	if (!json_get(exchange, "id") || json_get(exchange, "answer") ||
	    browser->can->read_answer(browser, exchange, deadline, &body) != ANSWERED)
		return;
	AUTO_FREE char *text = strlen(buf_text(&body)) == body.length
				       ? text_from_bytes(buf_text(&body), body.length)
				       : xformat("(%zu bytes that are not text)", body.length);
	json_set_string(exchange, "answer", text);
}

void bodies_read(struct execution *x)
{
	/* More may be noted, and older ones dropped, while the browser is being asked. */
	AUTO_JSON cJSON *asked = json_copy(exchanges_of(&x->journal));
	int64_t deadline = clock_ms() + READING_MS;
	int older = cJSON_GetArraySize(asked) - MOST_READ;

	JSON_EACH (exchange, trace_is(x, "off") || !x->browser->can->read_answer ? NULL : asked) {
		if (older-- > 0)
			continue;
		read_answer(x->browser, exchange, deadline);
		JSON_EACH (own, exchanges_of(&x->journal)) {
			if (json_same_field(own, exchange, "id") &&
			    json_same_field(own, exchange, "url"))
				json_set(own, "answer", json_copy(json_get(exchange, "answer")));
		}
	}
}

static void hide_credentials(cJSON *bodies, const char *key)
{
	const char *body = json_string(bodies, key);
	AUTO_FREE char *hidden = body ? credentials_hide(body) : NULL;

	json_set_string(bodies, key, hidden);
}

void bodies_finish(struct execution *x)
{
	bool is_wanted = trace_is(x, "on") || (x->failure && !trace_is(x, "off"));

	JSON_EACH (exchange, is_wanted ? exchanges_of(&x->journal) : NULL) {
		cJSON *bodies = json_copy(exchange);

		json_set(bodies, "id", NULL);
		json_set(bodies, "route", NULL);
		hide_credentials(bodies, "sent");
		hide_credentials(bodies, "answer");
		json_append(x->result, "bodies", bodies);
	}
}
