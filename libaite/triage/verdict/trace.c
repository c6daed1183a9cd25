#include "triage/verdict/trace.h"

#include <ctype.h>

#include "core/base/url.h"
#include "core/results/result.h"
#include "triage/verdict/bag.h"

const cJSON *trace_page(const cJSON *trace, int number)
{
	return number == 0 ? json_get(trace, "start_page")
			   : json_get(result_step(trace, number), "page");
}

int trace_same_step(const cJSON *green, const cJSON *result, int number)
{
	const char *name = json_string(result_step(result, number), "name");
	int found = 0;

	if (number == 0 || json_is(result_step(green, number), "name", name))
		return number;
	JSON_EACH (step, json_get(green, "steps")) {
		found++;
		if (json_is(step, "name", name))
			return found;
	}
	return -1;
}

static char *replace_all(const char *text, const char *old, const char *new)
{
	struct buf out = {0};

	for (const char *hit; *old && (hit = strstr(text, old)); text = hit + strlen(old)) {
		buf_add(&out, text, hit - text);
		buf_add_text(&out, new);
	}
	buf_add_text(&out, text);
	return buf_detach(&out);
}

static char *own_origin(const cJSON *trace)
{
	const char *candidates[] = {
		json_text(trace_page(trace, 0), "url"),
		json_text(trace, "base_url"),
		json_text(trace_page(trace, 1), "url"),
		json_text(json_first(json_get(json_get(trace, "evidence"), "requests")), "url"),
	};

	for (size_t i = 0; i < COUNT_OF(candidates); i++) {
		if (text_starts(candidates[i], "http"))
			return url_origin(candidates[i]);
	}
	return xstrdup("");
}

char *trace_text(const cJSON *trace, const char *text)
{
	AUTO_FREE char *origin = own_origin(trace);
	AUTO_FREE char *local = replace_all(text, origin, "");

	return replace_all(local, json_text(trace, "runid"), "{{runid}}");
}

char *trace_as_shown(const cJSON *trace, const char *text)
{
	return replace_all(text, "{{runid}}", json_text(trace, "runid"));
}

cJSON *trace_lines(const cJSON *trace, const char *whole)
{
	AUTO_FREE char *text = trace_text(trace, whole);
	cJSON *lines = cJSON_CreateArray();
	char *rest = text;

	for (const char *raw; (raw = strsep(&rest, "\n"));) {
		AUTO_FREE char *line = text_collapse(raw);

		if (*line)
			cJSON_AddItemToArray(lines, cJSON_CreateString(line));
	}
	return lines;
}

/* Whether text holds the shape, in which '9' stands for any digit. */
static bool has_shape(const char *text, const char *shape)
{
	for (; *text; text++) {
		size_t i = 0;

		while (shape[i] == '9' ? isdigit((unsigned char)text[i])
				       : shape[i] && shape[i] == text[i])
			i++;
		if (!shape[i])
			return true;
	}
	return false;
}

char *trace_line_key(const char *line)
{
	bool tells_time = has_shape(line, "9:99") || has_shape(line, "9999-99-99") ||
			  has_shape(line, "9ms") || text_has_word(line, "ago");

	return tells_time ? trace_without_ids(line) : xstrdup(line);
}

char *trace_address(const cJSON *trace, const char *url)
{
	AUTO_FREE char *bare = xstrndup(url, strcspn(url, "?#"));

	return trace_text(trace, bare);
}

char *trace_without_ids(const char *text)
{
	struct buf out = {0};

	while (*text) {
		size_t length = 0;
		bool is_id = false;

		for (; isalnum((unsigned char)text[length]); length++)
			is_id |= isdigit((unsigned char)text[length]) != 0;
		length += length == 0;
		buf_add(&out, is_id ? "#" : text, is_id ? 1 : length);
		text += length;
	}
	return buf_detach(&out);
}

const cJSON *trace_evidence(const cJSON *trace, const char *list)
{
	return json_get(json_get(trace, "evidence"), list);
}

char *trace_route(const cJSON *trace, const cJSON *request)
{
	AUTO_FREE char *address = trace_address(trace, json_text(request, "url"));
	AUTO_FREE char *general = trace_without_ids(address);

	return xformat("%s %s", json_text(request, "method"), general);
}

bool trace_same_but_for_figures(const char *a, const char *b)
{
	AUTO_FREE char *one = trace_without_ids(a);
	AUTO_FREE char *other = trace_without_ids(b);

	return text_equals(one, other);
}

bool trace_is_own(const cJSON *trace, const char *url)
{
	AUTO_FREE char *origin = own_origin(trace);
	AUTO_FREE char *own = url_site(origin);
	AUTO_FREE char *site = url_site(url);

	return !*site || text_equals(own, site);
}

cJSON *lines_only_in(const cJSON *offered, const cJSON *others)
{
	AUTO_BAG struct bag known = {0};
	cJSON *left = cJSON_CreateArray();

	JSON_EACH (line, others) {
		AUTO_FREE char *key = trace_line_key(line->valuestring);

		bag_add(&known, key);
	}
	JSON_EACH (line, offered) {
		AUTO_FREE char *key = trace_line_key(line->valuestring);

		if (!bag_take(&known, key))
			cJSON_AddItemToArray(left, json_copy(line));
	}
	return left;
}

cJSON *trace_lines_only_in(const cJSON *a, const cJSON *a_page, const cJSON *b, const cJSON *b_page)
{
	AUTO_JSON cJSON *offered = trace_lines(a, json_text(a_page, "text"));
	AUTO_JSON cJSON *others = trace_lines(b, json_text(b_page, "text"));

	return lines_only_in(offered, others);
}
