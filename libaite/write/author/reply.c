#include "write/author/reply.h"

#include "language/script/grammar.h"
#include "model/prompt.h"
#include "write/journey/prose.h"
#include "write/live/draft.h"

enum {
	BLOCK_MAX_LINES = 400
};

/* Returns whether the line is script for the parser. */
static bool sort_line(const char *line, cJSON *reply)
{
	AUTO_FREE char *plain = text_collapse(line);
	size_t length = strcspn(plain, " :");
	AUTO_FREE char *first = xstrndup(plain, length);
	AUTO_FREE char *word = text_fold(first);

	if (text_has_word("more done restart look cannot", word)) {
		json_set_string(reply, "word", word);
		json_set_string(reply, "said", plain + length + strspn(plain + length, " :"));
		return false;
	}
	if (text_has_word("skip timeout", word))
		json_set_string(reply, "weakening", plain);
	return *word && *word != '#' && !text_has_word(GRAMMAR_HEADERS, word);
}

/* Under the name of its step, which is "" before the first step line. */
static void set_aside(cJSON *reply, const char *step, const char *key, const char *text)
{
	cJSON *asides = json_get(reply, "asides");

	if (!json_get(asides, step))
		json_set(asides, step, cJSON_CreateObject());
	json_append(json_get(asides, step), key, cJSON_CreateString(text));
}

static void attach_asides(cJSON *reply)
{
	cJSON *steps = json_get(reply, "steps");
	const cJSON *asides = json_get(reply, "asides");

	if (json_get(asides, "") && (!json_first(steps) || json_get(json_first(steps), "name")))
		json_insert(steps, 0, json_build("{commands:[]}"));
	JSON_EACH (step, steps)
		json_merge(step, json_get(asides, json_text(step, "name")));
}

struct sifting {
	cJSON *reply;
	const char *path;
	char *step;
	bool is_dropping; /* the rest of a step takes its bad line for granted */
};

/* The parser wants a command, and the lines may have none. */
static cJSON *parse_steps(const char *lines, const char *path, struct error *err)
{
	AUTO_FREE char *whole = xformat("%s\nreload", lines);
	cJSON *steps = draft_parse_lines(whole, path, err);
	cJSON *last =
		json_get(cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1), "commands");

	cJSON_DeleteItemFromArray(last, cJSON_GetArraySize(last) - 1);
	return steps;
}

static char *step_named_by(const char *line, const char *path)
{
	struct error bad;
	AUTO_JSON cJSON *steps = parse_steps(line, path, &bad);
	const char *name = json_string(json_first(steps), "name");

	return name ? xstrdup(name) : NULL;
}

/* Returns whether the line stays, in a block whose good lines are to be kept. */
static bool sift_line(struct sifting *sifting, const char *line)
{
	struct error bad;
	AUTO_FREE char *plain = text_collapse(line);
	AUTO_FREE char *step = step_named_by(line, sifting->path);

	if (step) {
		replace_string(&sifting->step, step);
		sifting->is_dropping = false;
		return true;
	}
	if (text_starts(plain, "unused ")) {
		AUTO_JSON cJSON *values = prose_quoted(plain);

		JSON_EACH (value, values)
			set_aside(sifting->reply, sifting->step, "unused", value->valuestring);
		return false;
	}
	AUTO_JSON cJSON *parsed = draft_parse_lines(line, sifting->path, &bad);
	if (!parsed)
		set_aside(sifting->reply, sifting->step, "unread", bad.text);
	sifting->is_dropping |= !parsed;
	return !sifting->is_dropping;
}

cJSON *reply_read(const char *answer, const char *path, bool sifts, struct error *err)
{
	AUTO_FREE char *block = answer_block(answer, err);
	AUTO_JSON cJSON *reply = json_build("{block:%s, steps:[], asides:{}}", block);
	AUTO_BUF struct buf script = {0};
	struct sifting sifting = {.reply = reply, .path = path};
	char *rest = block;
	int count = 0;

	if (!block)
		return NULL;
	sifting.step = xstrdup("");
	for (const char *line; count <= BLOCK_MAX_LINES && (line = strsep(&rest, "\n")); count++) {
		if (sort_line(line, reply) && (!sifts || sift_line(&sifting, line)))
			buf_format(&script, "%s\n", line);
	}
	free(sifting.step);
	bool is_empty = !script.length && !json_get(reply, "word") &&
			!json_first(json_get(reply, "asides"));
	if (count > BLOCK_MAX_LINES || is_empty) {
		error_set(err, EXIT_FAILED, "the block is %s", is_empty ? "empty" : "too long");
		return NULL;
	}
	if (script.length)
		json_set(reply, "steps", parse_steps(buf_text(&script), path, err));
	if (!json_get(reply, "steps"))
		return NULL;
	attach_asides(reply);
	return json_steal(&reply);
}
