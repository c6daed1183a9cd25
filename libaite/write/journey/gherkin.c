#include "write/journey/gherkin.h"

#include "write/journey/sentences.h"

struct feature {
	cJSON *scenarios;
	cJSON *shared;  /* the description and the Background */
	cJSON *current; /* the scenario being read, or NULL before the first */
	cJSON *tags;    /* waiting for what they stand above */
	cJSON *columns; /* of the examples being read; empty until their first row */
	int examples;   /* rows made from the current scenario */
	const char *role;
	bool in_text;
};

/* What follows the first of the keywords, which are separated by "|", that starts the line. */
static const char *after_keyword(const char *line, const char *keywords)
{
	for (size_t length; *keywords; keywords += length + (keywords[length] == '|')) {
		length = strcspn(keywords, "|");
		if (strncmp(line, keywords, length) == 0)
			return line + length + strspn(line + length, " ");
	}
	return NULL;
}

static const char scenario_keywords[] = "Scenario:|Scenario Outline:|Scenario Template:|Example:";

bool gherkin_recognised(const char *body)
{
	bool has_scenario = false;

	for (const char *line = body; *line; line += strcspn(line, "\n")) {
		line += strspn(line, " \t\n");
		if (has_scenario && after_keyword(line, "Given |When "))
			return true;
		has_scenario |= after_keyword(line, scenario_keywords) != NULL;
	}
	return false;
}

static cJSON *being_read(const struct feature *feature)
{
	return feature->current ? feature->current : feature->shared;
}

static void take_tags(struct feature *feature)
{
	while (json_first(feature->tags))
		json_append(being_read(feature), "tags",
			    cJSON_DetachItemFromArray(feature->tags, 0));
}

static void read_tags(struct feature *feature, const char *line)
{
	AUTO_FREE char *words = xstrdup(line);
	char *rest = words;

	for (const char *word; (word = strsep(&rest, " @"));) {
		if (*word)
			cJSON_AddItemToArray(feature->tags, cJSON_CreateString(word));
	}
}

static void end_scenario(struct feature *feature)
{
	if (feature->current && !feature->examples)
		cJSON_AddItemToArray(feature->scenarios, json_steal(&feature->current));
	json_free_indirect(&feature->current);
	json_free_indirect(&feature->columns);
	feature->examples = 0;
}

static void start_scenario(struct feature *feature, const char *title)
{
	end_scenario(feature);
	feature->current = json_copy(feature->shared);
	feature->role = json_first(json_get(feature->shared, "roles")) ? "given" : "does";
	if (*title)
		json_set_string(feature->current, "title", title);
	take_tags(feature);
}

static void fill_in(cJSON *sentence, const char *column, const char *value)
{
	AUTO_FREE char *mark = xformat("<%s>", column);
	AUTO_BUF struct buf filled = {0};
	const char *rest = sentence->valuestring;

	for (const char *at; (at = strstr(rest, mark)); rest = at + strlen(mark))
		buf_format(&filled, "%.*s%s", (int)(at - rest), rest, value);
	buf_add_text(&filled, rest);
	cJSON_SetValuestring(sentence, buf_text(&filled));
}

static void read_example(struct feature *feature, const char *row)
{
	AUTO_JSON cJSON *cells = sentences_cells(row);
	const cJSON *cell = json_first(cells);

	if (!json_first(feature->columns)) {
		cJSON_Delete(feature->columns);
		feature->columns = json_steal(&cells);
		return;
	}
	cJSON *scenario = json_copy(feature->current);
	AUTO_FREE char *title =
		xformat("%s, example %d", json_text(scenario, "title"), ++feature->examples);
	for (const cJSON *column = json_first(feature->columns); column && cell;
	     column = column->next, cell = cell->next) {
		JSON_EACH (sentence, json_get(scenario, "sentences"))
			fill_in(sentence, column->valuestring, cell->valuestring);
	}
	json_set_string(scenario, "title", title);
	cJSON_AddItemToArray(feature->scenarios, scenario);
}

/* A table or a doc string belongs to the step above it. */
static void extend_step(struct feature *feature, const char *line)
{
	cJSON *sentences = json_get(being_read(feature), "sentences");
	cJSON *last = cJSON_GetArrayItem(sentences, cJSON_GetArraySize(sentences) - 1);

	if (!last || !*line)
		return;
	AUTO_FREE char *longer = xformat("%s %s", last->valuestring, line);
	cJSON_SetValuestring(last, longer);
}

static void read_step(struct feature *feature, const char *line)
{
	if (text_starts(line, "Given "))
		feature->role = "given";
	else if (text_starts(line, "When "))
		feature->role = "does";
	else if (text_starts(line, "Then "))
		feature->role = "expects";
	json_append(being_read(feature), "sentences", cJSON_CreateString(line));
	json_append(being_read(feature), "roles", cJSON_CreateString(feature->role));
}

static void read_line(struct feature *feature, const char *line)
{
	const char *rest;

	if (text_starts(line, "\"\"\"")) {
		feature->in_text = !feature->in_text;
	} else if (*line == '|' && feature->columns) {
		read_example(feature, line);
	} else if (*line == '|' || feature->in_text) {
		extend_step(feature, line);
	} else if (*line == '@') {
		read_tags(feature, line);
	} else if ((rest = after_keyword(line, "Feature:"))) {
		json_set_string(feature->shared, "title", rest);
		take_tags(feature);
	} else if ((rest = after_keyword(line, scenario_keywords))) {
		start_scenario(feature, rest);
	} else if (feature->current && after_keyword(line, "Examples:|Scenarios:")) {
		cJSON_Delete(feature->columns);
		feature->columns = cJSON_CreateArray();
	} else if (after_keyword(line, "Background:|Rule:")) {
		end_scenario(feature);
	} else if (after_keyword(line, "Given |When |Then |And |But |* ")) {
		read_step(feature, line);
	} else if (*line && !after_keyword(line, "#|```")) {
		json_append(being_read(feature), "notes", cJSON_CreateString(line));
	}
}

cJSON *gherkin_read(const char *body)
{
	AUTO_FREE char *lines = xstrdup(body);
	AUTO_JSON cJSON *shared = json_build("{tags:[], notes:[], sentences:[], roles:[]}");
	AUTO_JSON cJSON *tags = cJSON_CreateArray();
	struct feature feature = {
		.scenarios = cJSON_CreateArray(), .shared = shared, .tags = tags, .role = "does"};
	char *rest = lines;

	for (const char *raw; (raw = strsep(&rest, "\n"));) {
		AUTO_FREE char *line = text_collapse(raw);

		read_line(&feature, line);
	}
	end_scenario(&feature);
	return feature.scenarios;
}
