#include "triage/verdict/green.h"

#include "core/results/result.h"
#include "core/results/store.h"

static const char SHELF[] = ".green";

static cJSON *step_evidence(const cJSON *step)
{
	cJSON *kept = json_build("{name:%s, sources:[], page:%j}", json_text(step, "name"),
				 json_get(step, "page"));

	JSON_EACH (command, json_get(step, "commands")) {
		json_append(kept, "sources", cJSON_CreateString(json_text(command, "source")));
		json_append(kept, "commands",
			    json_build("{ms:%j, waited:%j, page:%j, shot:%j}",
				       json_get(command, "ms"), json_get(command, "waited"),
				       json_get(command, "page"), json_get(command, "shot")));
	}
	return kept;
}

cJSON *green_of(const cJSON *result)
{
	cJSON *green = cJSON_CreateObject();

	JSON_EACH (field, result) {
		if (text_has_word("file name run started commit base_url runid start_page evidence",
				  field->string))
			json_set(green, field->string, json_copy(field));
	}
	json_set(green, "steps", cJSON_CreateArray());
	JSON_EACH (step, json_get(result, "steps"))
		json_append(green, "steps", step_evidence(step));
	return green;
}

int green_save(const char *results, const cJSON *result, struct error *err)
{
	if (!result_is_green(result))
		return 0;
	AUTO_FREE char *path = store_path(results, SHELF, result);
	AUTO_JSON cJSON *green = green_of(result);

	return store_save(path, green, err);
}

void green_drop_moments(cJSON *result)
{
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			json_set(command, "page", NULL);
	}
}

int green_load(const char *results, const cJSON *result, cJSON **green, struct error *err)
{
	AUTO_FREE char *path = store_path(results, SHELF, result);

	return store_load(path, green, err);
}
