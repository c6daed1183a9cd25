#include "repair/accept/review.h"

#include <unistd.h>

#include "repair/accept/diff.h"
#include "repair/accept/offers.h"
#include "repair/accept/script_file.h"

static void say(const char *format, ...) PRINTF_LIKE(1, 2);

static void say(const char *format, ...)
{
	AUTO_BUF struct buf line = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&line, format, args);
	va_end(args);
	AUTO_FREE char *printable = text_printable(buf_text(&line));
	fflush(stdout);
	fprintf(stderr, "%s\n", printable);
}

/* `files` maps each real path to {path, before, after}. Returns 1 when the edit changes a line. */
static int plan_edit(cJSON *files, const cJSON *edit, struct error *err)
{
	const char *path = json_text(edit, "file");
	AUTO_FREE char *real = realpath(path, NULL);
	cJSON *file = json_get(files, real ? real : path);

	if (!file) {
		AUTO_FREE char *text = script_file_read(path, err);

		if (!text)
			return -1;
		file = json_build("{path:%s, before:%s, after:%s}", path, text, text);
		json_set(files, real ? real : path, file);
	}
	AUTO_FREE char *after = offer_edit_text(json_text(file, "after"), edit, err);
	if (!after)
		return -1;
	bool changes = !json_is(file, "after", after);
	json_set_string(file, "after", after);
	return changes;
}

static int plan_edits(struct review *review, const cJSON *offer, cJSON *files)
{
	int lines = 0;

	JSON_EACH (edit, json_get(offer, "edits")) {
		struct error problem = {0};
		int outcome = plan_edit(files, edit, &problem);

		if (outcome < 0)
			say("%s:%d: not changed: %s", json_text(edit, "file"),
			    json_int(edit, "line", 0), problem.text);
		review->problems += outcome < 0;
		lines += outcome > 0;
	}
	return lines;
}

static int show(const cJSON *offer, const cJSON *files, struct error *err)
{
	say("%s", json_text(offer, "kind"));
	say("  was: %s", json_text(offer, "from"));
	say("  now: %s", json_text(offer, "to"));
	if (json_string(offer, "refused"))
		say("  The run refused this: %s.", json_text(offer, "refused"));
	JSON_EACH (file, files) {
		if (diff_print(stdout, json_text(file, "path"), json_text(file, "before"),
			       json_text(file, "after"), err) < 0)
			return -1;
	}
	if (json_string(offer, "testid"))
		say("This target is fragile. With data-testid=\"%s\" in the app, testid:\"%s\" "
		    "would "
		    "outlast such changes.",
		    json_text(offer, "testid"), json_text(offer, "testid"));
	return 0;
}

static bool is_approved(struct review *review, int lines)
{
	AUTO_FREE char *answer = NULL;
	size_t size = 0;

	if (review->approval != APPROVAL_ASK)
		return review->approval == APPROVAL_ALL;
	fflush(stdout);
	fprintf(stderr, "Change %d line%s? [y/N] ", lines, lines == 1 ? "" : "s");
	bool answered = getline(&answer, &size, stdin) > 0;
	if (!answered || !isatty(STDIN_FILENO))
		fputc('\n', stderr);
	if (!answered) {
		review->approval = APPROVAL_NONE;
		return false;
	}
	AUTO_FREE char *word = text_collapse(answer);
	return strcasecmp(word, "y") == 0 || strcasecmp(word, "yes") == 0;
}

int review_offer(struct review *review, const cJSON *offer, struct error *err)
{
	AUTO_JSON cJSON *files = cJSON_CreateObject();
	int lines = plan_edits(review, offer, files);

	if (lines == 0)
		return 0;
	if (show(offer, files, err) < 0)
		return -1;
	if (!is_approved(review, lines)) {
		review->declined += lines;
		return 0;
	}
	JSON_EACH (file, files) {
		if (!json_is(file, "after", json_text(file, "before")) &&
		    script_file_replace(json_text(file, "path"), json_text(file, "before"),
					json_text(file, "after"), err) < 0)
			return -1;
	}
	review->changed += lines;
	return 0;
}
