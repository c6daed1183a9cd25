#include "core/web/http_headers.h"

#include <ctype.h>

bool http_is_token(const char *text, size_t length)
{
	for (size_t at = 0; at < length; at++) {
		if (!text[at] ||
		    !(isalnum((unsigned char)text[at]) || strchr("!#$%&'*+-.^_`|~", text[at])))
			return false;
	}
	return length > 0;
}

bool http_headers_add_line(cJSON *headers, const char *line, size_t length)
{
	const char *colon = memchr(line, ':', length);
	const char *end = line + length;

	if (!colon || !http_is_token(line, colon - line))
		return false;
	const char *start = colon + 1;
	while (start < end && isspace((unsigned char)*start))
		start++;
	while (end > start && isspace((unsigned char)end[-1]))
		end--;
	AUTO_FREE char *name = xstrndup(line, colon - line);
	AUTO_FREE char *value = xstrndup(start, end - start);
	for (char *letter = name; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	cJSON_AddStringToObject(headers, name, value);
	return true;
}
