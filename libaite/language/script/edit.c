/* One line at a time: parsing a command or a target, and swapping a command's target. */
#include "language/script/edit.h"

#include "language/script/script.h"
#include "language/script/statement.h"

static int lex_one_line(const char *text, struct line *line, struct fault *fault)
{
	struct span nowhere = {text, text};

	if (strpbrk(text, "\r\n"))
		return fault_set(fault, "E003", nowhere, "this must be one line");
	if (line_lex(text, line, fault) < 0)
		return -1;
	return line->tokens ? 0 : fault_set(fault, "E003", nowhere, "the line is empty");
}

static cJSON *parse_command(const char *text, struct line *line, struct error *err)
{
	struct fault fault;
	cJSON *command =
		lex_one_line(text, line, &fault) < 0 ? NULL : take_command(line, 1, &fault);

	if (!command)
		fault_to_error(&fault, err);
	return command;
}

cJSON *script_parse_command(const char *text, struct error *err)
{
	AUTO_FREE char *trimmed = xstrdup(text);
	AUTO_LINE struct line line = {0};

	for (size_t end = strlen(trimmed); end && strchr("\r\n", trimmed[end - 1]);)
		trimmed[--end] = '\0';
	return parse_command(trimmed, &line, err);
}

cJSON *script_parse_target(const char *text, struct error *err)
{
	AUTO_JSON cJSON *target = NULL;
	AUTO_LINE struct line line = {0};
	struct fault fault;

	if (lex_one_line(text, &line, &fault) < 0 ||
	    take_target(line.tokens, &target, &fault) < 0 ||
	    take_nothing_more(line.tokens, "a target", GRAMMAR_TARGET_KEYS, &fault) < 0) {
		fault_to_error(&fault, err);
		return NULL;
	}
	return json_steal(&target);
}

static int mark_target(const char *text, struct line *line, struct error *err)
{
	AUTO_JSON cJSON *command = parse_command(text, line, err);

	if (!command)
		return -1;
	if (!json_get(command, "target"))
		return error_set(err, EXIT_INVALID, "'%s' has no target",
				 json_text(command, "source"));
	return 0;
}

int script_target_span(const char *text, size_t *start, size_t *end, struct error *err)
{
	AUTO_LINE struct line line = {0};

	*start = *end = 0;
	if (mark_target(text, &line, err) < 0)
		return -1;
	for (const struct token *token = line.tokens; token; token = token->next) {
		if (!token->in_target)
			continue;
		if (!*end)
			*start = token->span.start - text;
		*end = token->span.end - text;
	}
	return 0;
}

char *script_retarget_line(const char *text, const char *target, struct error *err)
{
	AUTO_JSON cJSON *parsed = script_parse_target(target, err);
	AUTO_LINE struct line line = {0};
	struct buf out = {0};
	const char *copied = text;
	bool placed = false;

	if (!parsed || mark_target(text, &line, err) < 0)
		return NULL;
	for (const struct token *token = line.tokens; token; token = token->next) {
		if (!token->in_target) {
			buf_add(&out, copied, token->span.end - copied);
		} else if (!placed) {
			buf_add(&out, copied, token->span.start - copied);
			buf_add_text(&out, json_text(parsed, "source"));
			placed = true;
		}
		copied = token->span.end;
	}
	buf_add_text(&out, copied);
	return buf_detach(&out);
}

char *script_retarget(const char *text, int number, const char *target, struct error *err)
{
	const char *cursor = text;
	struct span span;

	for (int present = 1; line_next(&cursor, &span); present++) {
		if (present != number)
			continue;
		AUTO_FREE char *old = span_text(span);
		AUTO_FREE char *changed = script_retarget_line(old, target, err);
		if (!changed)
			return NULL;
		return xformat("%.*s%s%s", (int)(span.start - text), text, changed, span.end);
	}
	error_set(err, EXIT_INVALID, "the script has no line %d", number);
	return NULL;
}
