/* Loading files, and telling a fragment from a script. */
#include <sys/stat.h>

#include "core/base/file.h"
#include "language/script/bounds.h"
#include "language/script/grammar.h"
#include "language/script/parser.h"
#include "language/script/token.h"

int source_load(const struct script *script, const char *path, struct buf *out, struct error *err)
{
	if (script->load)
		return script->load(path, out, script->arg, err);
	return file_read(path, SCRIPT_MAX_BYTES, out, err);
}

int source_load_plain(const struct script *script, const char *path, struct buf *out,
		      struct error *err)
{
	struct stat info;

	if (!script->load && stat(path, &info) == 0 && !S_ISREG(info.st_mode))
		return error_set(err, EXIT_INVALID, "'%s' is not a plain file", path);
	return source_load(script, path, out, err);
}

char *source_identity(const char *path)
{
	char *real = realpath(path, NULL);

	return real ? real : xstrdup(path);
}

/* A file that starts with an unknown word is no fragment: the word may be a misspelt `test`. */
enum shape source_shape(const char *text, bool included)
{
	enum shape shape = SHAPE_EMPTY;

	for (struct span span; line_next(&text, &span);) {
		AUTO_FREE char *copy = span_text(span);
		AUTO_LINE struct line line;
		struct fault unread;

		line_lex(copy, &line, &unread);
		if (!line.tokens)
			continue;
		bool known = token_word_in(line.tokens, "step") || verb_find(line.tokens->value);
		if (token_word_in(line.tokens, included ? "test" : GRAMMAR_HEADERS) ||
		    (shape == SHAPE_EMPTY && !known && !included))
			return SHAPE_TESTS;
		shape = SHAPE_FRAGMENT;
	}
	return shape;
}
