/* Showing that a mutation takes hold, so that a red run against it means something. */
#include <curl/curl.h>

#include "audit/mutate/mutation.h"
#include "core/web/http_client.h"

enum {
	MAX_REDIRECTS = 10
};

/* NULL when the reference is malformed or leads to another origin. */
static char *resolve_within(const char *base, const char *reference)
{
	CURLU *url = curl_url();
	char *resolved = NULL;

	if (!curl_url_set(url, CURLUPART_URL, base, 0) &&
	    (!*reference || !curl_url_set(url, CURLUPART_URL, reference, CURLU_ALLOW_SPACE)))
		curl_url_get(url, CURLUPART_URL, &resolved, 0);
	AUTO_FREE char *home = http_origin(base);
	AUTO_FREE char *reached = resolved ? http_origin(resolved) : NULL;
	char *copy = text_equals(home, reached) ? xstrdup(resolved) : NULL;
	curl_free(resolved);
	curl_url_cleanup(url);
	return copy;
}

static int fetch_page(const char *base, const char *path, const cJSON *headers, struct buf *pages,
		      struct error *err)
{
	AUTO_FREE char *url = resolve_within(base, path);
	AUTO_JSON cJSON *jar = cJSON_CreateArray();

	for (int hops = 0; url && hops <= MAX_REDIRECTS; hops++) {
		AUTO_ANSWER struct http_answer answer = {0};
		struct http_call call = {.url = url, .headers = headers, .cookie_jar = jar};

		if (http_send(&call, &answer, err) < 0)
			return -1;
		const char *location = json_string(answer.headers, "location");
		if (answer.status >= 400)
			return error_set(err, EXIT_INVALID, "%s answers %d", url, answer.status);
		if (answer.status < 300 || !location) {
			buf_add(pages, buf_text(&answer.body), answer.body.length + 1);
			return 0;
		}
		char *next = resolve_within(url, location);
		free(url);
		url = next;
		cJSON_Delete(jar);
		jar = json_steal(&answer.cookie_jar);
	}
	return error_set(err, EXIT_INVALID, "--check '%s' %s", path,
			 url ? "redirects without end" : "leads away from the app");
}

int mutation_fetch(const struct mutation *mutation, const struct mutation_check *check,
		   const char *origin, struct buf *pages, struct error *err)
{
	AUTO_FREE char *base = xformat("%s%s", origin, mutation->path);

	if (!json_first(check->paths))
		return fetch_page(base, "", check->headers, pages, err);
	JSON_EACH (path, check->paths) {
		if (fetch_page(base, path->valuestring, check->headers, pages, err) < 0)
			return -1;
	}
	return 0;
}

static size_t count_in(const struct buf *pages, const char *text)
{
	const char *end = buf_text(pages) + pages->length;
	size_t length = strlen(text);
	size_t count = 0;

	for (const char *at = buf_text(pages); length && (at = memmem(at, end - at, text, length));
	     at += length)
		count++;
	return count;
}

int mutation_expect_present(const struct mutation *mutation, const struct buf *pages,
			    struct error *err)
{
	JSON_EACH (swap, mutation->replacements) {
		if (count_in(pages, json_text(swap, "from")) == 0)
			return error_set(
				err, EXIT_INVALID,
				"%s: the checked page never had '%s', so replacing it would "
				"break nothing; --check the page or script that holds it",
				json_text(swap, "name"), json_text(swap, "from"));
	}
	return 0;
}

int mutation_expect_changed(const struct mutation *mutation, const struct buf *original,
			    const struct buf *relayed, struct error *err)
{
	JSON_EACH (swap, mutation->replacements) {
		const char *from = json_text(swap, "from");
		const char *to = json_text(swap, "to");
		bool shows = strstr(from, to) ? count_in(relayed, from) < count_in(original, from)
					      : count_in(relayed, to) > count_in(original, to);

		if (!shows)
			return error_set(
				err, EXIT_INVALID,
				"%s: '%s' did not become '%s' on the checked page; it is not "
				"sent as text, or another --replace covers it",
				json_text(swap, "name"), from, to);
	}
	return 0;
}
