#include "run/dispatch.h"

#include "browser/agent.h"
#include "language/script/grammar.h"
#include "run/action.h"
#include "run/blank.h"
#include "run/commands.h"
#include "run/evidence/evidence.h"
#include "run/evidence/inventory.h"
#include "run/evidence/moments.h"
#include "run/failure.h"
#include "run/recall/gate.h"
#include "run/settling/turn.h"

static int command_set(struct execution *x)
{
	variables_set(&x->variables, command_arg(x, 0), command_arg(x, 1));
	return 0;
}

/* The parser has already put the fragment's commands after this one. */
static int command_include(struct execution *x)
{
	JSON_EACH (variable, json_get(x->options, "vars")) {
		if (cJSON_IsString(variable))
			variables_set(&x->variables, variable->string, variable->valuestring);
	}
	return 0;
}

static int command_sleep(struct execution *x)
{
	int64_t until = clock_ms() + (int64_t)json_number(x->options, "ms", 0);
	enum call_end end = ANSWERED;

	while (end == ANSWERED && !x->journal.unannounced)
		end = browser_pump(x->browser, until);
	return end == LOST ? fail_with_call(x, end) : 0;
}

static enum attempt attempt_screenshot(struct execution *x, struct look *look, void *unused)
{
	AUTO_FREE char *path = evidence_shot(x, command_arg(x, 0));

	(void)look;
	(void)unused;
	if (!path && x->stage->disk.exit)
		return attempt_failed(fail_with_error(x, &x->stage->disk));
	if (!path)
		return attempt_failed(
			fail(x, REASON_TIMEOUT, "no screenshot: %s", x->browser->trouble));
	json_append(x->result, "shots", json_build("{name:%s, path:%s}", command_arg(x, 0), path));
	return ATTEMPT_DONE;
}

static int command_screenshot(struct execution *x)
{
	return wait_until(x, attempt_screenshot, NULL);
}

static const struct {
	const char *verbs;
	int (*run)(struct execution *x);
} commands[] = {
	{"start goto", command_goto},
	{"reload", command_reload},
	{"back forward", command_history},
	{"click doubleClick rightClick", command_click},
	{"hover", command_hover},
	{"drag", command_drag},
	{"scroll", command_scroll},
	{"type", command_type},
	{"press", command_press},
	{"select", command_select},
	{"check uncheck", command_tick},
	{"upload", command_upload},
	{"switchTab", command_switch_tab},
	{"closeTab", command_close_tab},
	{"as", command_as},
	{"verify verifyNot", command_verify},
	{"wait", command_wait},
	{"capture", command_capture},
	{"request", command_request},
	{"call", command_call},
	{"mock", command_mock},
	{"unmock", command_unmock},
	{"offline online", command_connection},
	{"store", command_store},
	{"clear", command_clear},
	{"clock", command_clock},
	{"set", command_set},
	{"run", command_include},
	{"sleep", command_sleep},
	{"screenshot", command_screenshot},
};

static int dispatch(struct execution *x)
{
	const char *verb = json_text(x->command, "verb");
	struct error err = {0};

	if (fail_on_blanks(x) < 0)
		return -1;
	for (size_t i = 0; *verb && i < COUNT_OF(commands); i++) {
		if (text_has_word(commands[i].verbs, verb))
			return commands[i].run(x);
	}
	error_set(&err, EXIT_INVALID, "unknown command '%s'", verb);
	err.code = "E002";
	return fail_with_error(x, &err);
}

int command_run(struct execution *x)
{
	int64_t started = clock_ms();
	struct error err = {0};

	cJSON_Delete(x->command);
	x->command = variables_expand_tree(&x->variables, x->written, &err);
	x->options = json_get(x->command, "options");
	x->timeout = command_timeout(x);
	x->deadline = started + x->timeout;
	x->had_moment = false;
	x->met = (struct element){0};
	x->acted_in = NULL;
	x->journal.step = x->step;
	x->journal.position = x->position;
	x->journal.line = json_int(x->written, "line", 0);
	if (x->browser && !json_get(x->command, "target"))
		agent_send_rider(x->browser);
	int outcome = x->command ? turn_begin(x) : fail_with_error(x, &err);
	if (outcome == 0)
		outcome = gate_before_command(x);
	if (outcome == 0 && command_has(x->written, TRAIT_NAVIGATES))
		inventory_take(x, NULL);
	if (outcome == 0)
		outcome = dispatch(x);
	turn_end(x);
	json_free_indirect(&x->confirmation);
	if (outcome >= 0 && json_get(x->entry, "action"))
		outcome = action_conclude(x);
	if (outcome >= 0)
		gate_after_command(x);
	if (outcome >= 0 && !text_has_word("set run mock unmock", json_text(x->written, "verb")))
		moment_take(x, &x->met);
	if (outcome >= 0 && command_has(x->written, TRAIT_AWAITS))
		inventory_take(x, &x->met);
	/* A dialog or an exception is the likelier cause of whatever else went wrong. */
	if (!json_get(x->failure, "exit") && fail_on_surprises(x) < 0)
		outcome = -1;
	json_set_number(x->entry, "ms", (double)(clock_ms() - started));
	status_set(x->entry, outcome < 0 ? STATUS_FAILED : STATUS_PASSED);
	return outcome < 0 ? -1 : 0;
}
