/* Loading files, telling a fragment from a script, and including one. */
#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "language/script/bounds.h"
#include "language/script/parser.h"
#include "language/script/statement.h"
#include "language/script/template.h"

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

static int load_fragment(const struct script *script, const char *path, struct buf *out,
			 struct error *err)
{
	if (source_load_plain(script, path, out, err) < 0)
		return -1;
	return encoding_to_utf8(out, err) < 0 ? error_prefix(err, "%s", path) : 0;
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

static int check_depth(const struct source *fragment, struct span span, struct fault *fault)
{
	for (const struct source *outer = fragment->includer; outer; outer = outer->includer) {
		if (text_equals(outer->identity, fragment->identity))
			return fault_set(fault, "E006", span,
					 "'%s' includes itself: this is a cycle", fragment->file);
	}
	if (fragment->depth > SCRIPT_MAX_INCLUDE_DEPTH)
		return fault_set(fault, "E007", span, "fragments nest deeper than the limit of %d",
				 SCRIPT_MAX_INCLUDE_DEPTH);
	return 0;
}

int fragment_include(struct parser *parser, const struct source *source, const cJSON *run,
		     struct span span, struct fault *fault)
{
	AUTO_FREE char *name = template_display(json_first(json_get(run, "args"))->valuestring);
	AUTO_FREE char *folder = path_folder(source->file);
	AUTO_FREE char *path =
		path_join(folder, text_starts(name, "./") && name[2] != '/' ? name + 2 : name);
	AUTO_FREE char *identity = source_identity(path);
	struct source fragment = {path, identity, source, .depth = source->depth + 1};
	AUTO_BUF struct buf content = {0};
	int errors_before = parser->error_count;
	struct error err;

	if (check_depth(&fragment, span, fault) < 0)
		return -1;
	if (json_list_has(parser->faulty, identity))
		return 0;
	if (load_fragment(parser->script, path, &content, &err) < 0)
		return fault_set(fault, err.code ? err.code : "E006", span, "%s", err.text);
	if (source_shape(buf_text(&content), true) == SHAPE_TESTS)
		return fault_set(fault, "E006", span,
				 "'%s' has a 'test' line, so it is not a fragment", path);
	parser_read(parser, &fragment, buf_text(&content));
	if (parser->error_count > errors_before)
		cJSON_AddItemToArray(parser->faulty, cJSON_CreateString(identity));
	else if (!run->next)
		return fault_set(fault, "E006", span, "'%s' has no command", path);
	return 0;
}

void fragment_add_via(struct parser *parser, cJSON *command, const struct source *includer)
{
	if (!includer)
		return;
	fragment_add_via(parser, command, includer->includer);
	json_append(command, "via",
		    json_build("{file:%s, line:%d}", includer->file, includer->number));
	parser->usage.bytes += strlen(includer->file);
	parser->total.bytes += strlen(includer->file);
}
