/* The suggestion, and the means of giving a verdict. */
#include "triage/report/difference.h"
#include "triage/report/html_parts.h"

struct wording {
	const char *verdict;
	const char *suggested;
	const char *decided; /* NULL when a person cannot give it */
};

static const struct wording wordings[] = {
	{"app", "Probably the app", "App is broken"},
	{"script", "Probably the script", "Script is out of date"},
	{"flaky", "Probably flaky", "Flaky"},
	{"environment", "Probably the environment", NULL},
	{"unsure", "Unsure", NULL},
};

static const struct wording *wording_of(const cJSON *owner)
{
	size_t i = 0;

	while (i < COUNT_OF(wordings) - 1 && !json_is(owner, "verdict", wordings[i].verdict))
		i++;
	return &wordings[i];
}

void html_verdict_badge(FILE *out, const cJSON *result, const cJSON *verdict)
{
	const struct wording *wording =
		wording_of(verdict ? verdict : json_get(result, "suggestion"));

	if (json_bool(verdict, "passes"))
		fputs("<span class=\"badge decided passed\">Passes now</span>", out);
	else if (verdict)
		markup(out, "<span class=\"badge decided %s\">Verdict: %s</span>", wording->verdict,
		       wording->verdict);
	else if (json_get(result, "suggestion"))
		markup(out, "<span class=\"badge %s\">%s</span>", wording->verdict,
		       wording->suggested);
}

/* What stands between backquotes is a command. */
static void write_outcome(FILE *out, const char *text)
{
	for (bool is_code = false; *text; is_code = !is_code) {
		size_t length = strcspn(text, "`");

		fputs(is_code ? "<code>" : "", out);
		markup_text(out, text, length);
		fputs(is_code ? "</code>" : "", out);
		text += length + (text[length] == '`');
	}
}

static void write_decision(FILE *out, const cJSON *verdict)
{
	const char *url = json_string(verdict, "url");

	markup(out, "<p class=\"decision\" role=\"status\"><b>%s</b> <span class=\"quiet\">%s ",
	       wording_of(verdict)->decided, json_text(verdict, "by"));
	html_time(out, json_text(verdict, "at"));
	markup(out, "</span><br><span class=\"%s\">",
	       json_get(verdict, "exit")      ? "bad"
	       : json_bool(verdict, "passes") ? "good"
					      : "");
	write_outcome(out, json_text(verdict, "outcome"));
	fputs("</span>", out);
	if (text_starts(url, "https://") || text_starts(url, "http://"))
		markup(out, " <a href=\"%s\" rel=\"noreferrer\">Open the issue</a>", url);
	fputs("</p>", out);
}

static void write_amendment(FILE *out, const cJSON *amendment)
{
	const char *was = json_text(amendment, "was");
	const char *now = json_text(amendment, "now");

	markup(out, "<p>%s <span class=\"quiet\">%s:%d</span></p><ul class=\"diff\">",
	       json_text(amendment, "about"), json_text(amendment, "file"),
	       json_int(amendment, "line", 0));
	if (json_bool(amendment, "inserts")) {
		markup(out,
		       "<li class=\"added\"><b>add</b><span>%s</span></li>"
		       "<li><b>then</b><span>%s</span></li></ul>",
		       now, was);
		return;
	}
	fputs("<li class=\"removed\"><b>was</b><span>", out);
	difference_write(out, was, now);
	fputs("</span></li><li class=\"added\"><b>now</b><span>", out);
	difference_write(out, now, was);
	fputs("</span></li></ul>", out);
}

static void write_change_button(const struct page *page, const char *key, const cJSON *amendment,
				const char *action, const char *label)
{
	bool is_next_move = text_equals(action, "approve") && json_is(amendment, "proof", "passes");

	if (page->buttons)
		markup(page->out,
		       "<form method=\"post\" action=\"%s\">"
		       "<input type=\"hidden\" name=\"test\" value=\"%s\">"
		       "<button name=\"now\" value=\"%s\" class=\"%s\" "
		       "data-busy=\"Working…\">%s</button>"
		       "<output></output></form>",
		       action, key, json_text(amendment, "now"), is_next_move ? "primary" : "",
		       label);
}

static void write_approved(const struct page *page, const char *key, const cJSON *verdict)
{
	JSON_EACH (approved, json_get(verdict, "approved")) {
		fputs("<div class=\"amendment\"><b>Approved</b>", page->out);
		write_amendment(page->out, approved);
		if (!approved->next)
			write_change_button(page, key, approved, "undo", "Undo");
		fputs("</div>", page->out);
	}
}

static void write_offer(const struct page *page, const char *key, const cJSON *amendment)
{
	bool is_check = json_bool(amendment, "check");
	FILE *out = page->out;

	fputs("<div class=\"amendment\">", out);
	write_amendment(out, amendment);
	if (json_string(amendment, "note"))
		markup(out, "<p class=\"%s\">%s</p>",
		       json_is(amendment, "proof", "passes") ? "good" : "quiet",
		       json_text(amendment, "note"));
	if (is_check)
		fputs("<p class=\"note\">This changes a check, and so what the test proves. "
		      "Approve it only if the page is right.</p>",
		      out);
	write_change_button(page, key, amendment, "approve",
			    is_check ? "Approve the changed check" : "Approve the change");
	fputs("</div>", out);
}

static void write_trials(FILE *out, const cJSON *trials)
{
	if (!json_first(trials))
		return;
	fputs("<details><summary>What was tried</summary><ul>", out);
	JSON_EACH (trial, trials) {
		fputs("<li>", out);
		write_outcome(out, json_text(trial, "says"));
		fputs("</li>", out);
	}
	fputs("</ul></details>", out);
}

static void write_amendments(const struct page *page, const char *key, const cJSON *result,
			     const cJSON *verdict)
{
	const cJSON *offers = verdict ? json_get(verdict, "amendments")
				      : json_get(json_get(result, "diagnosis"), "mends");

	write_trials(page->out, json_get(verdict, "trials"));
	write_approved(page, key, verdict);
	JSON_EACH (amendment, offers)
		write_offer(page, key, amendment);
}

static void write_buttons(FILE *out, const cJSON *result, const char *key, const cJSON *verdict)
{
	const struct wording *chosen = wording_of(json_get(result, "suggestion"));
	bool is_open = !verdict && !json_first(json_get(json_get(result, "diagnosis"), "mends"));

	markup(out,
	       "<form method=\"post\" action=\"verdict\">"
	       "<input type=\"hidden\" name=\"test\" value=\"%s\">",
	       key);
	for (const struct wording *wording = wordings; wording->decided; wording++)
		markup(out,
		       "<button name=\"verdict\" value=\"%s\" class=\"%s\" "
		       "data-busy=\"%s\">%s</button>",
		       wording->verdict, wording == chosen && is_open ? "primary" : "",
		       text_equals(wording->verdict, "flaky") ? "Running the test again…"
							      : "Working…",
		       wording->decided);
	fputs("<output></output></form>", out);
}

static void write_commands(const struct page *page, const char *key)
{
	AUTO_FREE char *folder = shell_quote(page->report->folder);

	fputs("<details class=\"decide\"><summary>Give your verdict</summary>", page->out);
	for (const struct wording *wording = wordings; wording->decided; wording++) {
		AUTO_FREE char *command = xformat("aite confirm %s --test %s --set %s", folder, key,
						  wording->verdict);

		html_command(page->out, wording->decided, command);
	}
	markup(page->out,
	       "<p class=\"quiet\">For buttons, run <code>aite confirm %s</code>.</p></details>",
	       folder);
}

/* Backquotes mark a command only in a trial's words; elsewhere they may be the page's own. */
static void write_reason(FILE *out, const cJSON *result, const char *reason)
{
	bool is_trial = false;

	JSON_EACH (trial, json_get(json_get(result, "diagnosis"), "trials"))
		is_trial |= reason && json_is(trial, "says", reason);
	fputs("<li>", out);
	if (is_trial)
		write_outcome(out, reason);
	else
		markup(out, "%s", reason);
	fputs("</li>", out);
}

void html_verdict(const struct page *page, const cJSON *result, const cJSON *verdict)
{
	const cJSON *suggestion = json_get(result, "suggestion");
	const struct wording *wording = wording_of(suggestion);
	AUTO_FREE char *key = result_key(result);
	FILE *out = page->out;

	markup(out,
	       "<div class=\"suggestion %s\"><h4>App or script?</h4><p class=\"answer\">%s</p><ul>",
	       wording->verdict, wording->suggested);
	JSON_EACH (reason, json_get(suggestion, "because"))
		write_reason(out, result, cJSON_GetStringValue(reason));
	fputs("</ul>", out);
	if (verdict)
		write_decision(out, verdict);
	write_amendments(page, key, result, verdict);
	if (page->buttons)
		write_buttons(out, result, key, verdict);
	else
		write_commands(page, key);
	fputs("</div>", out);
}
