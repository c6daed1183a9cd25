#include "audit/mutate/mutation.h"

#include "core/web/http_client.h"

static int add_replacement(cJSON *replacements, const char *text, struct error *err)
{
	const char *equals = strchr(text, '=');
	const char *arrow = strstr(text, "=>");

	if (!arrow || equals == text || equals + 1 >= arrow)
		return error_set(err, EXIT_INVALID, "--replace '%s' must read NAME=FROM=>TO", text);
	AUTO_FREE char *name = xstrndup(text, equals - text);
	AUTO_FREE char *from = xstrndup(equals + 1, arrow - equals - 1);
	if (text_equals(from, arrow + 2))
		return error_set(err, EXIT_INVALID, "--replace '%s' changes nothing", text);
	cJSON_AddItemToArray(replacements,
			     json_build("{name:%s, from:%s, to:%s}", name, from, arrow + 2));
	return 0;
}

static int read_upstream(struct mutation *mutation, const char *upstream, struct error *err)
{
	const char *host = strstr(upstream, "://");

	if (!host || !(mutation->origin = http_origin(upstream)))
		return error_set(err, EXIT_INVALID, "'%s' is not an HTTP or HTTPS address",
				 upstream);
	host += strlen("://");
	size_t host_length = strcspn(host, "/?#");
	if (memchr(host, '@', host_length))
		return error_set(err, EXIT_INVALID, "the app's address cannot hold a user name");
	mutation->path = xstrdup(host + host_length);
	if (text_ends(mutation->origin, text_starts(mutation->origin, "https") ? ":443" : ":80"))
		*strrchr(mutation->origin, ':') = '\0';
	return 0;
}

int mutation_parse(struct mutation *mutation, const char *upstream, const cJSON *replacements,
		   struct error *err)
{
	*mutation = (struct mutation){.replacements = cJSON_CreateArray()};
	if (!upstream)
		return error_set(err, EXIT_INVALID, "name the app with --upstream URL");
	if (!json_first(replacements))
		return error_set(err, EXIT_INVALID, "name a change with --replace 'NAME=FROM=>TO'");
	JSON_EACH (text, replacements) {
		if (add_replacement(mutation->replacements, text->valuestring, err) < 0)
			return -1;
	}
	return read_upstream(mutation, upstream, err);
}

void mutation_release(struct mutation *mutation)
{
	free(mutation->origin);
	free(mutation->path);
	cJSON_Delete(mutation->replacements);
	*mutation = (struct mutation){0};
}

char *mutation_proxy_origin(const struct mutation *mutation, int port)
{
	return xformat("http://%s:%d",
		       strstr(mutation->origin, "://127.") ? "127.0.0.1" : "localhost", port);
}
