/* verify accessible: axe-core, run in the agent's world of each frame. */
#include <sys/param.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/settling/settle.h"
#include "run/settling/turn.h"
#include "run/target.h"

enum {
	AXE_MAX_BYTES = 8 << 20,
	AXE_MS = 60000, /* a large page takes far longer than a command usually may */
	RETRY_MS = 500,
	MOST_LISTED = 20,
};

/* axe-core yields between rules with a timer, which never fires where scripts may not run. */
static const char WITHOUT_YIELDING[] =
	"(setTimeout => {%s\n})((run, ms) => ms ? setTimeout(run, ms)"
	" : void Promise.resolve().then(run))";

struct inspection {
	struct buf axe;
	bool settled;
	cJSON *violations;
	struct element first;
};

static enum call_end ask_axe(struct execution *x, struct inspection *inspection,
			     struct element scope, cJSON **reply)
{
	AUTO_JSON cJSON *question = json_build("{ask:'violations', handle:%d, except:%j}",
					       scope.handle, json_get(x->options, "except"));
	int64_t deadline = clock_ms() + MAX(AXE_MS, x->timeout);
	enum call_end end = agent_meet_children(x->browser, scope.frame, deadline);

	end = end ? end : agent_ask(x->browser, scope.frame, json_copy(question), deadline, reply);
	if (end != ANSWERED || !json_bool(*reply, "unloaded"))
		return end;
	json_free_indirect(reply);
	AUTO_FREE char *source = xformat(WITHOUT_YIELDING, buf_text(&inspection->axe));
	end = agent_load(x->browser, scope.frame, source, deadline);
	return end ? end : agent_ask(x->browser, scope.frame, json_copy(question), deadline, reply);
}

static enum call_end inspect(struct execution *x, struct inspection *inspection,
			     struct element scope)
{
	AUTO_JSON cJSON *reply = NULL;
	enum call_end end = ask_axe(x, inspection, scope, &reply);

	if (json_string(reply, "unknown"))
		return browser_trouble(x->browser, INVALID, "axe-core has no rule called '%s'",
				       json_text(reply, "unknown"));
	if (json_bool(reply, "gone"))
		return browser_trouble(x->browser, GONE, "the element has gone");
	JSON_EACH (violation, json_get(reply, "violations")) {
		if (!json_first(inspection->violations))
			inspection->first =
				element_in(scope.frame, json_int(violation, "handle", 0));
		cJSON_AddItemToArray(inspection->violations, json_copy(violation));
	}
	JSON_EACH (id, json_get(reply, "frames")) {
		struct frame *child = frame_find(x->browser, id->valuestring);

		if (child && !end && !child->unloaded)
			end = inspect(x, inspection, element_in(child, 0));
	}
	return end;
}

static enum attempt fail_violations(struct execution *x, const struct inspection *inspection)
{
	const cJSON *first = json_first(inspection->violations);
	int count = cJSON_GetArraySize(inspection->violations);
	AUTO_FREE char *found = xformat("%d violation%s", count, count == 1 ? "" : "s");
	int listed = 0;

	fail(x, REASON_MISMATCH, "%s on %s: %s", json_text(first, "rule"),
	     json_text(first, "element"), json_text(first, "help"));
	JSON_EACH (violation, inspection->violations) {
		json_set(violation, "handle", NULL);
		if (listed++ < MOST_LISTED)
			json_append(x->failure, "violations", json_copy(violation));
	}
	x->culprit = inspection->first;
	x->look_again_at = clock_ms() + RETRY_MS;
	return attempt_again(fail_wanting(x, "no violation of WCAG 2.2 A or AA", found));
}

static enum attempt attempt_accessible(struct execution *x, struct look *look, void *arg)
{
	struct inspection *inspection = arg;
	enum attempt outcome = inspection->settled ? ATTEMPT_DONE : attempt_settled(x, look, NULL);
	struct element scope;

	inspection->settled = outcome == ATTEMPT_DONE;
	if (outcome == ATTEMPT_DONE)
		outcome = attempt_scope(x, look, &scope);
	if (outcome != ATTEMPT_DONE)
		return outcome;
	cJSON_Delete(inspection->violations);
	inspection->violations = cJSON_CreateArray();
	enum call_end end =
		inspect(x, inspection, scope.frame ? scope : element_in(look->tab->main, 0));
	if (end != ANSWERED)
		return attempt_after(x, end);
	return json_first(inspection->violations) ? fail_violations(x, inspection) : ATTEMPT_DONE;
}

int verify_accessible(struct execution *x)
{
	AUTO_FREE char *path = path_installed("share/aite/axe-core/axe.min.js");
	struct inspection inspection = {0};
	struct error err = {0};
	int outcome = file_read(path, AXE_MAX_BYTES, &inspection.axe, &err);

	if (outcome < 0) {
		error_set(&err, EXIT_OUTSIDE,
			  "this aite was built without axe-core: build it again where npm can "
			  "fetch it");
		fail_with_error(x, &err);
	} else if ((outcome = turn_await_outcome(x)) == 0) {
		outcome = wait_until(x, attempt_accessible, &inspection);
	}
	buf_release(&inspection.axe);
	cJSON_Delete(inspection.violations);
	return outcome;
}
