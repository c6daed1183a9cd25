#include "write/journey/dialect.h"

#include "core/base/file.h"

enum {
	DIALECTS_MAX_BYTES = 1024 * 1024
};

/* English needs no file, so that it works in a build that had no network. */
static cJSON *english(void)
{
	return json_build(
		"{feature:['Feature', 'Business Need', 'Ability'], rule:['Rule'], "
		"background:['Background'], scenario:['Scenario', 'Example'], "
		"scenarioOutline:['Scenario Outline', 'Scenario Template'], "
		"examples:['Examples', 'Scenarios'], given:['Given ', '* '], "
		"when:['When ', '* '], then:['Then ', '* '], and:['And '], but:['But ']}");
}

cJSON *dialect_load(const char *language, struct error *err)
{
	AUTO_FREE char *path = path_installed("share/aite/gherkin/gherkin-languages.json");

	if (text_equals(language, "en"))
		return english();
	if (!file_exists(path)) {
		error_set(err, EXIT_INVALID,
			  "this aite was built without Gherkin's other languages: build it again "
			  "where npm can reach its registry");
		return NULL;
	}
	AUTO_JSON cJSON *all = file_read_json(path, DIALECTS_MAX_BYTES, err);
	if (all && !json_get(all, language))
		error_set(err, EXIT_INVALID, "Gherkin has no language '%s'", language);
	return json_copy(json_get(all, language));
}

const char *dialect_title(const cJSON *dialect, const char *part, const char *line)
{
	JSON_EACH (keyword, json_get(dialect, part)) {
		const char *word = cJSON_GetStringValue(keyword);

		if (word && text_starts(line, word) && line[strlen(word)] == ':')
			return line + strlen(word) + 1;
	}
	return NULL;
}

size_t dialect_step(const cJSON *dialect, const char *line, const char **type)
{
	static const char *const parts[] = {"given", "when", "then", "and", "but"};
	static const char *const types[] = {"given", "when", "then", "and", "and"};
	size_t longest = 0;

	*type = NULL;
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		JSON_EACH (keyword, json_get(dialect, parts[i])) {
			const char *word = cJSON_GetStringValue(keyword);

			if (!word || !*word || strlen(word) < longest || !text_starts(line, word))
				continue;
			*type = strlen(word) > longest || text_equals(*type, types[i]) ? types[i]
										       : "any";
			longest = strlen(word);
		}
	}
	return longest;
}
