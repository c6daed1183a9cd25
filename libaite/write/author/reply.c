#include "write/author/reply.h"

#include "language/script/grammar.h"
#include "model/prompt.h"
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

cJSON *reply_read(const char *answer, const char *path, struct error *err)
{
	AUTO_FREE char *block = answer_block(answer, err);
	AUTO_JSON cJSON *reply = json_build("{block:%s, steps:[]}", block);
	AUTO_BUF struct buf script = {0};
	char *rest = block;
	int count = 0;

	if (!block)
		return NULL;
	for (const char *line; (line = strsep(&rest, "\n")); count++) {
		if (sort_line(line, reply))
			buf_format(&script, "%s\n", line);
	}
	if (count > BLOCK_MAX_LINES || (!script.length && !json_get(reply, "word"))) {
		error_set(err, EXIT_FAILED, "the block is %s",
			  script.length ? "too long" : "empty");
		return NULL;
	}
	if (script.length)
		json_set(reply, "steps", draft_parse_lines(buf_text(&script), path, err));
	return json_get(reply, "steps") ? json_steal(&reply) : NULL;
}
