#include "run/outside/address.h"

#include <ctype.h>
#include <curl/curl.h>

#include "core/base/file.h"
#include "run/outside/outside.h"

/* "about:blank" has one; "localhost:3000" does not. */
static bool has_scheme(const char *reference)
{
	const char *end = reference;

	while (isalnum((unsigned char)*end) || (*end && strchr("+-.", *end)))
		end++;
	return isalpha((unsigned char)*reference) && *end == ':' && !isdigit((unsigned char)end[1]);
}

/* Encodes what a browser would, leaving the host's name and existing escapes alone. */
static char *escape(const char *reference)
{
	const char *slashes = has_scheme(reference) ? strchr(reference, ':') + 1 : reference;
	const char *path =
		text_starts(slashes, "//") ? slashes + 2 + strcspn(slashes + 2, "/?#") : reference;
	struct buf out = {0};

	buf_add(&out, reference, path - reference);
	for (const unsigned char *at = (const unsigned char *)path; *at; at++) {
		if (*at <= ' ' || *at >= 0x7F || strchr("\"<>", *at))
			buf_format(&out, "%%%02X", *at);
		else
			buf_add_char(&out, (char)*at);
	}
	return buf_detach(&out);
}

char *address_join(const char *base, const char *reference)
{
	AUTO_FREE char *escaped = escape(reference);
	AUTO_FREE char *from = base && !has_scheme(reference) ? escape(base) : NULL;
	char *joined = NULL;

	if (!from)
		return xstrdup(escaped);
	if (!*escaped || *escaped == '#' || *escaped == '?')
		return xformat("%.*s%s", (int)strcspn(from, *escaped == '?' ? "?#" : "#"), from,
			       escaped);
	/* libcurl would take a first segment with a colon for a scheme. */
	AUTO_FREE char *relative = xformat("%s%s", *escaped == '/' ? "" : "./", escaped);
	CURLU *url = curl_url();
	from[strcspn(from, "?#")] = '\0';
	if (!curl_url_set(url, CURLUPART_URL, from, 0) &&
	    !curl_url_set(url, CURLUPART_URL, relative, 0))
		curl_url_get(url, CURLUPART_URL, &joined, 0);
	char *copy = joined ? xstrdup(joined) : NULL;
	curl_free(joined);
	curl_url_cleanup(url);
	return copy;
}

/* Whoever gives "https://host/app" as the base means the folder. */
static bool names_a_folder(const char *base_url)
{
	return !strpbrk(base_url, "?#") && !text_ends(base_url, "/") &&
	       !strcasestr(path_name(base_url), ".htm") && !text_ends(base_url, ".php");
}

char *outside_resolve_url(const char *base_url, const char *reference, struct error *err)
{
	if (has_scheme(reference))
		return xstrdup(reference);
	if (!base_url) {
		error_set(err, EXIT_INVALID, "'%s' is relative, and there is no --base-url",
			  reference);
		return NULL;
	}
	bool goes_below = *reference && !strchr("?#", *reference) && names_a_folder(base_url);
	AUTO_FREE char *base = xformat("%s%s", base_url, goes_below ? "/" : "");
	char *url = strstr(base, "://") ? address_join(base, reference) : NULL;
	if (!url)
		error_set(err, EXIT_INVALID,
			  "cannot resolve '%s' against '%s': a base URL starts with http:// or "
			  "https://",
			  reference, base_url);
	return url;
}
