#include "write/author/sorting.h"

#include "core/settings/program.h"
#include "model/prompt.h"
#include "write/journey/meaning.h"
#include "write/journey/prose.h"

/* What follows the number on that sentence's line, or NULL. */
static char *line_for(const char *block, int number)
{
	for (const char *line = block; *line; line += strcspn(line, "\n"), line += *line == '\n') {
		char *rest;
		AUTO_FREE char *alone = xstrndup(line, strcspn(line, "\n"));

		if (strtol(alone, &rest, 10) == number)
			return text_collapse(rest + strspn(rest, ".:) \t"));
	}
	return NULL;
}

static char *claim_in(const char *sentence, const char *line)
{
	const char *mark = strcasestr(line, "check");

	if (!mark)
		return NULL;
	const char *words = mark + strlen("check") + strspn(mark + strlen("check"), ": ");
	const char *found = *words && mark > line ? strcasestr(sentence, words) : NULL;
	return found ? xstrndup(found, strlen(words)) : xstrdup(sentence);
}

/* Gives the step the marks that stand in brackets after the line's first word, and returns the
 * rest. */
static char *take_marks(cJSON *step, const char *line)
{
	const char *open = line + strcspn(line, " [");

	open += *open == ' ';
	const char *close = *open == '[' ? strchr(open, ']') : NULL;
	if (!close)
		return xstrdup(line);
	AUTO_FREE char *marks = xstrndup(open + 1, close - open - 1);
	json_set(step, "marks", meaning_read_marks(marks));
	return xformat("%.*s %s", (int)(open - line), line, close + 1);
}

static bool sort_by_line(cJSON *step, const char *marked_line)
{
	AUTO_FREE char *line = take_marks(step, marked_line);
	AUTO_FREE char *first = xstrndup(line, strcspn(line, " ,:;"));
	AUTO_FREE char *kind = text_fold(first);
	AUTO_FREE char *claim = claim_in(json_text(step, "name"), line);

	if (!text_has_word("do save check", kind))
		return false;
	json_set_string(step, "claim", claim);
	json_set_bool(step, "acts", !text_equals(kind, "check"));
	json_set_bool(step, "saves", text_equals(kind, "save"));
	return true;
}

static void sort_by_words(cJSON *step)
{
	json_set_string(step, "claim", prose_claim(json_text(step, "name")));
	json_set_bool(step, "acts", true);
	json_set_bool(step, "saves", true);
}

/* What the journey's own layout says of a sentence stands. */
static void heed_role(cJSON *step)
{
	if (json_is(step, "role", "expects") && !json_get(step, "claim"))
		json_set_string(step, "claim", json_text(step, "name"));
	if (!json_is(step, "role", "given"))
		return;
	json_set(step, "claim", NULL);
	json_set_bool(step, "saves", json_bool(step, "saves") || !json_bool(step, "acts"));
	json_set_bool(step, "acts", true);
}

void sorting_read(cJSON *draft, const char *block)
{
	JSON_EACH (step, json_get(draft, "steps")) {
		int number = json_int(step, "sentence", 0);
		AUTO_FREE char *line = number ? line_for(block, number) : NULL;

		if (!number)
			continue;
		if (!line || !sort_by_line(step, line)) {
			program_say("aite-author",
				    "the model did not sort sentence %d, so its words decide",
				    number);
			sort_by_words(step);
		}
		heed_role(step);
	}
}

int sorting_ask(struct talk *talk, cJSON *draft, struct error *err)
{
	AUTO_BUF struct buf sentences = {0};
	AUTO_BUF struct buf notes = {0};
	AUTO_BUF struct buf prompt = {0};
	struct error no_block;

	JSON_EACH (step, json_get(draft, "steps")) {
		if (json_get(step, "sentence"))
			buf_format(&sentences, "%d. %s\n", json_int(step, "sentence", 0),
				   json_text(step, "name"));
	}
	if (prompt_add_file(&prompt, "sort", err) < 0)
		return -1;
	JSON_EACH (note, json_get(draft, "notes"))
		buf_format(&notes, "%s\n", note->valuestring);
	prompt_add_section(&prompt, "The test's notes", buf_text(&notes));
	prompt_add_section(&prompt, "The sentences", buf_text(&sentences));
	AUTO_FREE char *masked = prompt_mask(&talk->live.mask, buf_text(&prompt));
	AUTO_FREE char *answer =
		model_ask(&talk->model, &(struct model_question){talk->tier, masked, NULL}, err);
	if (!answer)
		return -1;
	AUTO_FREE char *block = answer_block(answer, &no_block);
	sorting_read(draft, block ? block : answer);
	return 0;
}

const char *sorting_tag(const cJSON *step)
{
	if (json_is(step, "role", "given"))
		return "given";
	if (!json_get(step, "claim"))
		return "do";
	return json_bool(step, "acts") ? "do, check" : "check";
}
