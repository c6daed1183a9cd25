#include "run/network/gateway.h"

#include "core/base/encoding.h"
#include "core/base/url.h"
#include "core/web/http_client.h"
#include "core/web/http_headers.h"
#include "language/check/variables.h"

enum {
	/* Masking the "1" of "X-Debug: 1" would only make the report unreadable. */
	SHORTEST_SECRET = 4
};

static cJSON *headers_for(struct gateway *gateway, const char *origin)
{
	if (!gateway->headers)
		gateway->headers = cJSON_CreateObject();
	if (!json_get(gateway->headers, origin))
		json_set(gateway->headers, origin, cJSON_CreateObject());
	return json_get(gateway->headers, origin);
}

static void add_login(struct gateway *gateway, const char *origin, const char *login)
{
	AUTO_FREE char *encoded = base64_encode(login, strlen(login));
	AUTO_FREE char *value = xformat("Basic %s", encoded);

	json_set_string(headers_for(gateway, origin), "Authorization", value);
}

static void hide_password(struct mask *mask, const char *login)
{
	const char *colon = login ? strchr(login, ':') : NULL;
	AUTO_FREE char *encoded = colon ? base64_encode(login, strlen(login)) : NULL;

	if (colon && strlen(colon + 1) >= SHORTEST_SECRET)
		mask_add(mask, colon + 1);
	mask_add(mask, encoded);
}

static int add_basic(struct gateway *gateway, const char *origin, const char *template,
		     struct variables *variables, struct error *err)
{
	AUTO_FREE char *login = variables_expand(variables, template, err);

	if (!login)
		return error_prefix(err, "--basic");
	if (!strchr(login, ':'))
		return error_set(err, EXIT_INVALID, "--basic is written as USER:PASSWORD");
	hide_password(variables->mask, login);
	add_login(gateway, origin, login);
	return 0;
}

static int add_header(struct gateway *gateway, const char *origin, const char *template,
		      struct variables *variables, struct error *err)
{
	AUTO_FREE char *line = variables_expand(variables, template, err);

	if (!line)
		return error_prefix(err, "--header");
	size_t length = strcspn(line, ":");
	if (!line[length] || !http_is_token(line, length) || strpbrk(line, "\r\n"))
		return error_set(err, EXIT_INVALID,
				 "--header is written as 'Name: value', on one line");
	const char *value = line + length + 1 + strspn(line + length + 1, " \t");
	const char *last_word = strrchr(value, ' ') ? strrchr(value, ' ') + 1 : value;
	line[length] = '\0';
	if (strlen(value) >= SHORTEST_SECRET)
		mask_add(variables->mask, value);
	if (strlen(last_word) >= SHORTEST_SECRET)
		mask_add(variables->mask, last_word);
	json_set_string(headers_for(gateway, origin), line, value);
	return 0;
}

static int add_proxy(struct gateway *gateway, const char *template, struct variables *variables,
		     struct error *err)
{
	if (!(gateway->proxy = variables_expand(variables, template, err)))
		return error_prefix(err, "--proxy");
	gateway->proxy_server = url_without_login(gateway->proxy);
	gateway->proxy_login = url_login(gateway->proxy);
	hide_password(variables->mask, gateway->proxy_login);
	if (text_ends(gateway->proxy_server, "/"))
		gateway->proxy_server[strlen(gateway->proxy_server) - 1] = '\0';
	AUTO_FREE char *scheme = xstrndup(gateway->proxy, strcspn(gateway->proxy, ":"));
	if (strpbrk(gateway->proxy_server, " ;=") ||
	    (strstr(gateway->proxy, "://") && !text_has_word("http https socks4 socks5", scheme)))
		return error_set(err, EXIT_INVALID,
				 "--proxy is an address such as http://host:3128");
	return 0;
}

int gateway_open(struct gateway *gateway, const struct settings *settings, struct mask *mask,
		 struct error *err)
{
	AUTO_JSON cJSON *values = json_copy(settings_get(settings, SETTING_VAR));
	struct variables variables = {values, mask};
	const char *base_url = settings_text(settings, SETTING_BASE_URL);
	const char *basic = settings_text(settings, SETTING_BASIC);
	const char *proxy = settings_text(settings, SETTING_PROXY);
	const cJSON *headers = settings_get(settings, SETTING_HEADER);
	AUTO_FREE char *origin = base_url ? http_origin(base_url) : NULL;

	gateway->trust = settings_text(settings, SETTING_TRUST);
	gateway->insecure = settings_flag(settings, SETTING_INSECURE);
	if (!origin && (basic || json_first(headers)))
		return error_set(
			err, EXIT_INVALID,
			"--basic and --header are for the base URL's origin: give --base-url");
	if ((basic && add_basic(gateway, origin, basic, &variables, err) < 0) ||
	    (proxy && add_proxy(gateway, proxy, &variables, err) < 0))
		return -1;
	JSON_EACH (header, headers) {
		if (add_header(gateway, origin, header->valuestring, &variables, err) < 0)
			return -1;
	}
	return 0;
}

bool gateway_learn_login(struct gateway *gateway, const char *url)
{
	AUTO_FREE char *origin = http_origin(url);
	AUTO_FREE char *login = origin ? url_login(url) : NULL;

	if (login)
		add_login(gateway, origin, login);
	return login != NULL;
}

const cJSON *gateway_headers(const struct gateway *gateway, const char *url)
{
	AUTO_FREE char *origin = gateway && gateway->headers ? http_origin(url) : NULL;

	return origin ? json_get(gateway->headers, origin) : NULL;
}

void gateway_release(struct gateway *gateway)
{
	cJSON_Delete(gateway->headers);
	free(gateway->proxy);
	free(gateway->proxy_server);
	free(gateway->proxy_login);
	*gateway = (struct gateway){0};
}
