#include "write/journey/gherkin.h"

#include "write/journey/dialect.h"
#include "write/journey/gherkin_line.h"

enum {
	QUOTED_BYTES = 60,
	NEXT_PART = LINE_TAGS | LINE_SCENARIO | LINE_RULE | LINE_END,
};

struct parser {
	enum gherkin_style style;
	cJSON *dialect;
	const cJSON *raw; /* the current one of all the lines; NULL at the end */
	int number;
	struct gherkin_line line;
	cJSON *part;     /* the one being read, which takes the notes */
	bool in_snippet; /* loose Gherkin may stand in Markdown's code fences */
	struct error *err;
};

static cJSON *lines_of(const char *body)
{
	cJSON *lines = cJSON_CreateArray();

	for (size_t length; *body; body += length + (body[length] == '\n')) {
		length = strcspn(body, "\n");
		AUTO_FREE char *line = xstrndup(body, length);

		cJSON_AddItemToArray(lines, cJSON_CreateString(line));
	}
	return lines;
}

static struct gherkin_line line_of(const struct parser *parser, const cJSON *raw)
{
	return gherkin_line_read(cJSON_GetStringValue(raw), parser->dialect,
				 parser->style == GHERKIN_MARKDOWN);
}

static bool is(const struct parser *parser, unsigned kinds)
{
	return (parser->line.kinds & kinds) != 0;
}

static void step_on(struct parser *parser)
{
	parser->raw = parser->raw ? parser->raw->next : NULL;
	parser->number++;
	parser->line = line_of(parser, parser->raw);
}

static void keep_as_note(struct parser *parser)
{
	AUTO_FREE char *note = text_collapse(parser->line.text);

	if (parser->style == GHERKIN_LOOSE && text_starts(note, "```"))
		parser->in_snippet = !parser->in_snippet;
	else
		json_append(parser->part, "notes", cJSON_CreateString(note));
}

static bool is_stray(const struct parser *parser)
{
	const char *edges = parser->in_snippet ? "```" : "```gherkin ```feature ```cucumber";

	if (parser->style == GHERKIN_LOOSE && text_has_word(edges, parser->line.text))
		return true;
	return parser->style != GHERKIN_STRICT && !parser->line.kinds;
}

static void pass_blanks(struct parser *parser)
{
	for (; is(parser, LINE_BLANK) || is_stray(parser); step_on(parser)) {
		if (!is(parser, LINE_BLANK))
			keep_as_note(parser);
	}
}

static void advance(struct parser *parser)
{
	step_on(parser);
	pass_blanks(parser);
}

static int unexpected(const struct parser *parser, const char *wanted)
{
	AUTO_FREE char *found = text_shorten(parser->line.text, QUOTED_BYTES);

	if (is(parser, LINE_END))
		return error_set(parser->err, EXIT_INVALID, "line %d: wanted %s, but the file ends",
				 parser->number, wanted);
	return error_set(parser->err, EXIT_INVALID, "line %d: wanted %s, found '%s'",
			 parser->number, wanted, found);
}

/* Whether such a line comes next, after any tags. */
static bool begins(const struct parser *parser, enum line_kind kind)
{
	for (const cJSON *raw = parser->raw;; raw = raw->next) {
		unsigned kinds = line_of(parser, raw).kinds;

		if (!raw || !(kinds & (LINE_BLANK | LINE_TAGS)))
			return (kinds & kind) != 0;
	}
}

static void read_description(struct parser *parser, unsigned enders)
{
	for (pass_blanks(parser); !is(parser, enders | NEXT_PART); advance(parser))
		keep_as_note(parser);
}

/* A part's tags, its title line, and the description that follows. */
static int read_head(struct parser *parser, cJSON *part, enum line_kind kind, unsigned enders)
{
	cJSON *tags = cJSON_AddArrayToObject(part, "tags");

	parser->part = part;
	for (; is(parser, LINE_TAGS); advance(parser)) {
		if (!gherkin_line_tags(parser->line.text, parser->style == GHERKIN_MARKDOWN, tags))
			return unexpected(parser, "tags with no space in them");
	}
	if (!is(parser, kind))
		return unexpected(parser,
				  kind == LINE_FEATURE
					  ? "a Feature"
					  : "a Scenario, Examples or a Rule under the tags");
	AUTO_FREE char *title = gherkin_trimmed(parser->line.title);
	json_set_string(part, "title", title);
	step_on(parser);
	read_description(parser, enders);
	return 0;
}

static int read_table(struct parser *parser, cJSON *rows)
{
	for (; is(parser, LINE_ROW); advance(parser)) {
		cJSON *cells = gherkin_line_cells(parser->line.text);

		cJSON_AddItemToArray(rows, cells);
		if (cJSON_GetArraySize(cells) != cJSON_GetArraySize(json_first(rows)))
			return error_set(
				parser->err, EXIT_INVALID,
				"line %d: this row has %d cells, and the table's first has %d",
				parser->number, cJSON_GetArraySize(cells),
				cJSON_GetArraySize(json_first(rows)));
	}
	return 0;
}

/* Inside a doc string, its fence is written with a backslash before each mark. */
static void add_unescaped(struct buf *text, const char *line, char mark)
{
	const char escaped[] = {'\\', mark, '\\', mark, '\\', mark, '\0'};

	for (const char *at; (at = strstr(line, escaped)); line = at + strlen(escaped))
		buf_format(text, "%.*s%c%c%c", (int)(at - line), line, mark, mark, mark);
	buf_format(text, "%s\n", line);
}

static int read_doc_string(struct parser *parser, cJSON *step)
{
	AUTO_FREE char *fence = xstrndup(parser->line.text, parser->line.keyword);
	AUTO_BUF struct buf text = {0};
	int opened = parser->number;

	for (step_on(parser); parser->raw; step_on(parser)) {
		const char *line = parser->raw->valuestring;

		if (is(parser, LINE_FENCE) && text_starts(parser->line.text, fence))
			break;
		add_unescaped(&text, line, *fence);
	}
	if (!parser->raw)
		return error_set(parser->err, EXIT_INVALID,
				 "line %d: this doc string is never closed", opened);
	json_append(step, "data", cJSON_CreateString(buf_text(&text)));
	advance(parser);
	return 0;
}

/* A step may have one table and one doc string, in either order. */
static int read_step_data(struct parser *parser, cJSON *step)
{
	for (unsigned left = LINE_ROW | LINE_FENCE; is(parser, left);) {
		cJSON *rows = is(parser, LINE_ROW) ? cJSON_CreateArray() : NULL;

		left &= ~parser->line.kinds;
		if (rows)
			json_append(step, "data", rows);
		if ((rows ? read_table(parser, rows) : read_doc_string(parser, step)) < 0)
			return -1;
	}
	return 0;
}

static int read_steps(struct parser *parser, cJSON *part)
{
	while (is(parser, LINE_STEP)) {
		const struct gherkin_line *line = &parser->line;
		AUTO_FREE char *keyword = xstrndup(line->text, line->keyword);
		AUTO_FREE char *text = gherkin_trimmed(line->text + line->keyword);
		cJSON *step =
			json_build("{keyword:%s, text:%s, type:%s}", keyword, text, line->type);

		json_append(part, "steps", step);
		advance(parser);
		if (read_step_data(parser, step) < 0)
			return -1;
	}
	return 0;
}

static cJSON *new_part(cJSON *parent, const char *list)
{
	cJSON *part = cJSON_CreateObject();

	json_append(parent, list, part);
	return part;
}

static int read_scenario(struct parser *parser, cJSON *scenario)
{
	if (read_head(parser, scenario, LINE_SCENARIO, LINE_STEP | LINE_EXAMPLES) < 0 ||
	    read_steps(parser, scenario) < 0)
		return -1;
	while (begins(parser, LINE_EXAMPLES)) {
		cJSON *examples = new_part(scenario, "examples");

		if (read_head(parser, examples, LINE_EXAMPLES, LINE_ROW | LINE_EXAMPLES) < 0 ||
		    read_table(parser, cJSON_AddArrayToObject(examples, "rows")) < 0)
			return -1;
	}
	return 0;
}

/* What a feature and a rule both hold. */
static int read_body(struct parser *parser, cJSON *parent)
{
	if (is(parser, LINE_BACKGROUND)) {
		cJSON *background = cJSON_AddObjectToObject(parent, "background");

		if (read_head(parser, background, LINE_BACKGROUND, LINE_STEP) < 0 ||
		    read_steps(parser, background) < 0)
			return -1;
	}
	while (begins(parser, LINE_SCENARIO)) {
		if (read_scenario(parser, new_part(parent, "scenarios")) < 0)
			return -1;
	}
	return 0;
}

/* The first such comment counts, above everything but other comments. */
static int read_language(struct parser *parser)
{
	for (; is(parser, LINE_BLANK) && parser->raw; step_on(parser)) {
		AUTO_FREE char *language = gherkin_line_language(parser->raw->valuestring);

		if (!language)
			continue;
		cJSON *dialect = dialect_load(language, parser->err);
		if (!dialect)
			return error_prefix(parser->err, "line %d", parser->number);
		cJSON_Delete(parser->dialect);
		parser->dialect = dialect;
		break;
	}
	return 0;
}

static int read_feature(struct parser *parser, cJSON *feature)
{
	if (read_language(parser) < 0)
		return -1;
	if (parser->style != GHERKIN_STRICT)
		read_description(parser, LINE_FEATURE | LINE_BACKGROUND);
	pass_blanks(parser);
	bool has_head = parser->style == GHERKIN_STRICT ? !is(parser, LINE_END)
							: begins(parser, LINE_FEATURE);
	if ((has_head && read_head(parser, feature, LINE_FEATURE, LINE_BACKGROUND) < 0) ||
	    read_body(parser, feature) < 0)
		return -1;
	while (is(parser, LINE_TAGS | LINE_RULE)) {
		cJSON *rule = new_part(feature, "rules");

		if (read_head(parser, rule, LINE_RULE, LINE_BACKGROUND) < 0 ||
		    read_body(parser, rule) < 0)
			return -1;
	}
	return is(parser, LINE_END) ? 0 : unexpected(parser, "a step, a Scenario or a Rule");
}

cJSON *gherkin_parse(const char *body, enum gherkin_style style, int first_line, struct error *err)
{
	AUTO_JSON cJSON *lines = lines_of(body);
	AUTO_JSON cJSON *feature = cJSON_CreateObject();
	struct parser parser = {
		.style = style,
		.dialect = dialect_load("en", err),
		.raw = json_first(lines),
		.number = first_line,
		.part = feature,
		.err = err,
	};

	parser.line = line_of(&parser, parser.raw);
	int outcome = read_feature(&parser, feature);
	cJSON_Delete(parser.dialect);
	return outcome < 0 ? NULL : json_steal(&feature);
}

/* Prose may be titled "Scenario:" and have bullets, so it takes a Feature, a Given or a When. */
static bool has_scenarios(const char *body)
{
	AUTO_JSON cJSON *lines = lines_of(body);
	AUTO_JSON cJSON *dialect = dialect_load("en", &(struct error){0});
	unsigned seen = 0;
	bool at_top = true;

	JSON_EACH (raw, lines) {
		struct gherkin_line line = gherkin_line_read(raw->valuestring, dialect, false);
		AUTO_FREE char *language = at_top ? gherkin_line_language(raw->valuestring) : NULL;
		bool is_sure = (seen & LINE_FEATURE) || text_has_word("given when", line.type);

		if (language || ((seen & LINE_SCENARIO) && (line.kinds & LINE_STEP) && is_sure))
			return true;
		seen |= line.kinds;
		at_top &= line.kinds == LINE_BLANK;
	}
	return false;
}

enum gherkin_style gherkin_style_of(const char *path, const char *body)
{
	AUTO_FREE char *name = text_fold(path);

	if (text_ends(name, ".feature"))
		return GHERKIN_STRICT;
	if (text_ends(name, ".feature.md"))
		return GHERKIN_MARKDOWN;
	return has_scenarios(body) ? GHERKIN_LOOSE : GHERKIN_NONE;
}
