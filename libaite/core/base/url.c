#include "core/base/url.h"

#include <arpa/inet.h>
#include <ctype.h>

char *url_encode(const char *text)
{
	struct buf out = {0};

	for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
		if (isalnum(*at) || strchr("-._~", *at))
			buf_add_char(&out, (char)*at);
		else
			buf_format(&out, "%%%02X", *at);
	}
	return buf_detach(&out);
}

char *url_decode(const char *text, size_t length)
{
	AUTO_BUF struct buf out = {0};

	for (size_t at = 0; at < length; at++) {
		char byte = text[at];

		if (byte == '%' && at + 2 < length && isxdigit((unsigned char)text[at + 1]) &&
		    isxdigit((unsigned char)text[at + 2])) {
			byte = (char)strtol((char[]){text[at + 1], text[at + 2], 0}, NULL, 16);
			at += 2;
		}
		if (!byte)
			return NULL;
		buf_add_char(&out, byte);
	}
	return buf_detach(&out);
}

cJSON *url_query_parse(const char *query)
{
	AUTO_FREE char *spaced = xstrdup(query);
	cJSON *fields = cJSON_CreateObject();
	char *rest;

	for (char *plus = strchr(spaced, '+'); plus; plus = strchr(plus, '+'))
		*plus = ' ';
	for (char *pair = strtok_r(spaced, "&", &rest); pair; pair = strtok_r(NULL, "&", &rest)) {
		size_t name_length = strcspn(pair, "=");
		const char *raw_value = pair + name_length + (pair[name_length] == '=');
		AUTO_FREE char *name = url_decode(pair, name_length);
		AUTO_FREE char *value = url_decode(raw_value, strlen(raw_value));

		if (name && value)
			cJSON_AddStringToObject(fields, name, value);
	}
	return fields;
}

bool url_host_is_loopback(const char *host)
{
	size_t length = host[0] == '[' ? strcspn(host, "]") + 1 : strcspn(host, ":");
	AUTO_FREE char *written = xstrndup(host, strnlen(host, length));
	AUTO_FREE char *name = text_fold(written);
	struct in_addr address;

	if (inet_pton(AF_INET, name, &address) == 1)
		return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
	return text_has_word("localhost [::1]", name) || text_ends(name, ".localhost");
}

/* Where the host begins, or NULL for a relative address. */
static const char *authority_of(const char *url)
{
	const char *end = url + strcspn(url, ":/?#");

	return text_starts(end, "://") ? end + strlen("://") : NULL;
}

const char *url_after_origin(const char *url)
{
	const char *authority = authority_of(url);

	return authority ? authority + strcspn(authority, "/?#") : url;
}

char *url_origin(const char *url)
{
	return xstrndup(url, (size_t)(url_after_origin(url) - url));
}

char *url_path(const char *url)
{
	const char *path = url_after_origin(url);

	return xstrndup(path, strcspn(path, "?#"));
}

char *url_host(const char *url)
{
	const char *start = authority_of(url);

	if (!start)
		return xstrdup("");
	const char *user_end = text_last_byte(start, '@', strcspn(start, "/?#"));
	start = user_end ? user_end + 1 : start;
	return xstrndup(start, *start == '[' ? strcspn(start, "]") + 1 : strcspn(start, ":/?#"));
}

static const char *after_scheme(const char *url)
{
	return strstr(url, "://") ? strstr(url, "://") + strlen("://") : url;
}

static const char *login_end(const char *authority)
{
	return text_last_byte(authority, '@', strcspn(authority, "/?#"));
}

char *url_login(const char *url)
{
	const char *start = after_scheme(url);

	return login_end(start) ? url_decode(start, (size_t)(login_end(start) - start)) : NULL;
}

char *url_without_login(const char *url)
{
	const char *start = after_scheme(url);

	return xformat("%.*s%s", (int)(start - url), url,
		       login_end(start) ? login_end(start) + 1 : start);
}
