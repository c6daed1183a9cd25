#include "run/looks.h"

#include "core/settings/child.h"
#include "language/script/masking.h"
#include "model/prompt.h"
#include "run/evidence/evidence.h"
#include "run/failure.h"
#include "run/settling/settle.h"

/* aite-model does the asking, so that the engine holds no key and speaks no model's API. */
static char *ask(struct execution *x, const char *question, const char *picture, struct error *err)
{
	AUTO_BUF struct buf prompt = {0};
	AUTO_FREE char *masked = mask_prose(&x->mask, question);
	AUTO_JSON cJSON *argv =
		json_build("['aite-model', '--purpose=looks', '--image', %s, '--model-run', %s]",
			   picture, json_text(x->result, "run"));
	AUTO_JSON cJSON *as_record = json_build("{json:%b, strong:%b}", true, false);

	if (prompt_add_file(&prompt, "looks", err) < 0)
		return NULL;
	prompt_add_section(&prompt, "The question", masked);
	struct child child = {x->settings, as_record, argv, .input = buf_text(&prompt)};
	AUTO_FREE char *printed = child_run(&child, err);
	AUTO_JSON cJSON *answer = printed ? child_record(printed, "answer") : NULL;
	if (!printed)
		return NULL;
	json_set(x->entry, "usage", json_copy(json_get(answer, "usage")));
	return answer_block(json_text(answer, "result"), err);
}

static int judge(struct execution *x, const char *question, const char *block, bool negated)
{
	AUTO_FREE char *line = text_collapse(block);
	size_t length = strcspn(line, " .,:");
	AUTO_FREE char *first = xstrndup(line, length);
	AUTO_FREE char *word = text_fold(first);
	const char *reason = line + length + strspn(line + length, " .,:");
	struct error err = {0};

	if (!text_has_word("yes no", word) || !*reason) {
		error_set(&err, EXIT_OUTSIDE, "the model gave no yes or no with a reason: %s",
			  line);
		return fail_with_error(x, &err);
	}
	command_note(x, "The model says %s: %s", word, reason);
	if (text_equals(word, "yes") != negated)
		return 0;
	AUTO_FREE char *expected = xformat("%s to \"%s\"", negated ? "no" : "yes", question);
	AUTO_FREE char *found = xformat("%s: %s", word, reason);
	fail(x, REASON_MISMATCH, "wanted %s, found %s", expected, found);
	return fail_wanting(x, expected, found);
}

/* A canvas that is always moving never settles, and is looked at as it is. */
static int let_settle(struct execution *x)
{
	if (wait_until(x, attempt_settled, NULL) < 0 && !reason_is(x->failure, REASON_TIMEOUT))
		return -1;
	failure_clear(x);
	return 0;
}

/* It is not polled: asking until the answer is yes would cost money, and find a yes by chance. */
int looks_verify(struct execution *x, bool negated)
{
	const char *question = json_text(json_get(x->command, "subject"), "value");
	struct error err = {0};

	if (let_settle(x) < 0)
		return -1;
	AUTO_FREE char *picture = evidence_shot(x, "looks");
	if (!picture)
		return fail(x, REASON_TIMEOUT, "there is no screenshot to show the model");
	json_append(x->result, "shots", json_build("{name:%s, path:%s}", question, picture));
	AUTO_FREE char *block = ask(x, question, picture, &err);
	if (block)
		return judge(x, question, block, negated);
	if (err.exit == EXIT_FAILED)
		err.exit = EXIT_OUTSIDE;
	return fail_with_error(x, &err);
}
