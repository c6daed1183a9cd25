#include "write/journey/front_matter.h"

#include <yaml.h>

#include "core/base/nearest.h"

enum {
	MAX_DEPTH = 8,
	LONG_KEY = 9, /* two slips in a shorter one make another word, as "section" of "session" */
	MAX_NODES = 10000, /* aliases can multiply a short text without end */
};

struct conversion {
	yaml_document_t *document;
	int nodes;
	struct error *err;
};

static cJSON *convert(struct conversion *conversion, int index, int depth);

/* Lines count from 0 in libyaml, and from the line after the opening "---". */
static size_t line_of(const yaml_mark_t *mark)
{
	return mark->line + 2;
}

static cJSON *convert_mapping(struct conversion *conversion, const yaml_node_t *node, int depth)
{
	AUTO_JSON cJSON *object = cJSON_CreateObject();

	for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
	     pair < node->data.mapping.pairs.top; pair++) {
		const yaml_node_t *key = yaml_document_get_node(conversion->document, pair->key);
		AUTO_FREE char *name = key->type == YAML_SCALAR_NODE
					       ? text_fold((const char *)key->data.scalar.value)
					       : NULL;

		if (!name || json_get(object, name)) {
			error_set(conversion->err, EXIT_INVALID, "line %zu: %s",
				  line_of(&key->start_mark),
				  name ? "this key is given twice"
				       : "put quotes around a value that starts with {{");
			return NULL;
		}
		cJSON *value = convert(conversion, pair->value, depth + 1);
		if (!value)
			return NULL;
		json_set(object, name, value);
	}
	return json_steal(&object);
}

static cJSON *convert_sequence(struct conversion *conversion, const yaml_node_t *node, int depth)
{
	AUTO_JSON cJSON *array = cJSON_CreateArray();

	for (const yaml_node_item_t *item = node->data.sequence.items.start;
	     item < node->data.sequence.items.top; item++) {
		cJSON *value = convert(conversion, *item, depth + 1);

		if (!value)
			return NULL;
		cJSON_AddItemToArray(array, value);
	}
	return json_steal(&array);
}

static cJSON *convert(struct conversion *conversion, int index, int depth)
{
	const yaml_node_t *node = yaml_document_get_node(conversion->document, index);

	if (depth > MAX_DEPTH || ++conversion->nodes > MAX_NODES) {
		error_set(conversion->err, EXIT_INVALID,
			  "the front matter is too deep or too large");
		return NULL;
	}
	if (node->type == YAML_MAPPING_NODE)
		return convert_mapping(conversion, node, depth);
	if (node->type == YAML_SEQUENCE_NODE)
		return convert_sequence(conversion, node, depth);
	const char *text = (const char *)node->data.scalar.value;
	bool plain = node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
	if (plain && (!*text || text_has_word("~ null", text)))
		return cJSON_CreateNull();
	return cJSON_CreateString(text);
}

static cJSON *load(const char *yaml, size_t length, struct error *err)
{
	yaml_parser_t parser;
	yaml_document_t document;
	cJSON *value = NULL;

	yaml_parser_initialize(&parser);
	yaml_parser_set_input_string(&parser, (const unsigned char *)yaml, length);
	if (yaml_parser_load(&parser, &document)) {
		struct conversion conversion = {.document = &document, .err = err};

		value = yaml_document_get_root_node(&document) ? convert(&conversion, 1, 0)
							       : cJSON_CreateObject();
		yaml_document_delete(&document);
	} else {
		error_set(err, EXIT_INVALID, "line %zu: the front matter is not YAML: %s",
			  line_of(&parser.problem_mark), parser.problem);
	}
	yaml_parser_delete(&parser);
	return value;
}

/* Where the next line starts, if this one is just the mark. */
static const char *after_mark(const char *line, const char *mark)
{
	if (!text_starts(line, mark))
		return NULL;
	line += strlen(mark) + strspn(line + strlen(mark), " \t");
	return !*line || *line == '\n' ? line + (*line == '\n') : NULL;
}

cJSON *front_matter_read(const char *text, const char **body, struct error *err)
{
	const char *start = after_mark(text + strspn(text, " \t\n"), "---");
	const char *line = start;

	*body = text;
	if (!start)
		return cJSON_CreateObject();
	while (!(*body = after_mark(line, "---")) && !(*body = after_mark(line, "..."))) {
		if (!(line = strchr(line, '\n'))) {
			error_set(err, EXIT_INVALID, "the front matter has no closing ---");
			return NULL;
		}
		line++;
	}
	AUTO_JSON cJSON *value = load(start, line - start, err);
	if (value && !cJSON_IsObject(value)) {
		error_set(err, EXIT_INVALID, "the front matter must be lines of 'key: value'");
		return NULL;
	}
	return json_steal(&value);
}

static int unknown_key(const char *key, const char *known, struct error *err)
{
	AUTO_FREE char *words = xstrdup(known);
	struct nearest nearest = {.word = key};
	char *rest = words;

	for (const char *word; (word = strsep(&rest, " "));)
		nearest_offer(&nearest, word);
	if (nearest.best)
		return error_set(err, EXIT_INVALID, "unknown key '%s'; did you mean '%s'?", key,
				 nearest.best);
	return error_set(err, EXIT_INVALID, "unknown key '%s'; the keys are: %s", key, known);
}

int front_matter_check_keys(const cJSON *mapping, const char *known, struct error *err)
{
	if (mapping && !cJSON_IsObject(mapping) && !cJSON_IsNull(mapping))
		return error_set(err, EXIT_INVALID, "wanted keys and values (%s)", known);
	JSON_EACH (field, mapping) {
		if (!text_has_word(known, field->string))
			return unknown_key(field->string, known, err);
	}
	return 0;
}

int front_matter_check_typos(const cJSON *mapping, const char *known, struct error *err)
{
	JSON_EACH (field, mapping) {
		AUTO_FREE char *words = xstrdup(known);
		char *rest = text_has_word(known, field->string) ? NULL : words;

		for (const char *word; (word = strsep(&rest, " "));) {
			size_t slips = strlen(word) >= LONG_KEY ? 2 : 1;

			if (edit_distance(field->string, word) <= slips)
				return error_set(err, EXIT_INVALID,
						 "unknown key '%s'; did you mean '%s'?",
						 field->string, word);
		}
	}
	return 0;
}
