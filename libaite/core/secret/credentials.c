#include "core/secret/credentials.h"

#include "core/secret/mask.h"

static const char TOKEN_LETTERS[] =
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";

bool credential_is_named(const char *name)
{
	static const char *const parts[] = {
		"token",      "secret",      "passw",         "apikey",     "api_key", "api-key",
		"privatekey", "private_key", "authorization", "credential", "cookie",  "session",
		"csrf",       "xsrf",        "nonce",         "jwt",        "saml"};

	for (size_t i = 0; name && i < COUNT_OF(parts); i++) {
		if (strcasestr(name, parts[i]))
			return true;
	}
	return false;
}

/* An array's strings go by its name. An object's go by their own, in a string too. */
static void hide_in_json(cJSON *value, bool is_credential)
{
	const char *text = cJSON_GetStringValue(value);
	AUTO_FREE char *inner = text_starts(text, "{\"") ? credentials_hide(text) : NULL;

	if (text && *text && (is_credential || inner))
		replace_string(&value->valuestring, is_credential ? MASK_STAND_IN : inner);
	JSON_EACH (child, cJSON_IsArray(value) || cJSON_IsObject(value) ? value : NULL)
		hide_in_json(child,
			     child->string ? credential_is_named(child->string) : is_credential);
}

static char *hidden_in_form(const char *body)
{
	struct buf out = {0};

	while (*body) {
		size_t length = strcspn(body, "&");
		size_t name_length = strcspn(body, "&= \n");
		AUTO_FREE char *name = xstrndup(body, name_length);

		if (body[name_length] == '=' && credential_is_named(name))
			buf_format(&out, "%s=" MASK_STAND_IN, name);
		else
			buf_add(&out, body, length);
		body += length;
		if (*body)
			buf_add_char(&out, *body++);
	}
	return buf_detach(&out);
}

/* One starts with `{"` in base64, and has parts between dots. */
static char *without_web_tokens(const char *text)
{
	struct buf out = {0};

	for (const char *token; (token = strstr(text, "eyJ"));) {
		size_t length = strspn(token, TOKEN_LETTERS);
		bool has_parts = memchr(token, '.', length - 1);

		buf_add(&out, text, (size_t)(token - text) + (has_parts ? 0 : length));
		buf_add_text(&out, has_parts ? MASK_STAND_IN : "");
		text = token + length;
	}
	buf_add_text(&out, text);
	return buf_detach(&out);
}

char *credentials_hide(const char *body)
{
	struct error not_json;
	AUTO_JSON cJSON *value = json_parse(body, strlen(body), &not_json);

	hide_in_json(value, false);
	AUTO_FREE char *text = value ? json_print(value) : hidden_in_form(body);
	return without_web_tokens(text);
}
