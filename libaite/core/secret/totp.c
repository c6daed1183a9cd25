#include "core/secret/totp.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <openssl/hmac.h>

#include "core/base/url.h"

static bool base32_decode(const char *text, struct buf *out)
{
	static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
	unsigned pending = 0;
	int bits = 0;

	for (; *text; text++) {
		const char *found = strchr(alphabet, toupper((unsigned char)*text));

		if (strchr(" \t\r\n-=", *text))
			continue;
		if (!found)
			return false;
		pending = pending << 5 | (unsigned)(found - alphabet);
		bits += 5;
		if (bits >= 8) {
			bits -= 8;
			buf_add_char(out, (char)(pending >> bits & 0xFF));
		}
	}
	return out->length > 0;
}

static long parameter(const cJSON *parameters, const char *name, long fallback)
{
	const char *text = json_string(parameters, name);

	return text ? strtol(text, NULL, 10) : fallback;
}

static char *hotp_code(const EVP_MD *hash, const struct buf *key, uint64_t counter, int digits)
{
	unsigned char digest[EVP_MAX_MD_SIZE] = {0};
	unsigned length = 1;
	uint32_t picked;

	uint32_t halves[] = {htonl((uint32_t)(counter >> 32)), htonl((uint32_t)counter)};
	HMAC(hash, key->data, (int)key->length, (unsigned char *)halves, sizeof(halves), digest,
	     &length);
	memcpy(&picked, digest + (digest[length - 1] & 0x0F), sizeof(picked));
	AUTO_FREE char *all = xformat("%010u", ntohl(picked) & 0x7FFFFFFF);
	return xstrdup(all + strlen(all) - digits);
}

char *totp_code(const char *key, time_t now, struct error *err)
{
	const char *query = text_starts(key, "otpauth://") ? strchr(key, '?') : NULL;
	AUTO_JSON cJSON *given =
		query ? url_query_parse(query + 1) : json_build("{secret:%s}", key);
	const char *algorithm = json_string(given, "algorithm");
	const EVP_MD *hash = EVP_get_digestbyname(algorithm ? algorithm : "SHA1");
	long digits = parameter(given, "digits", 6);
	long period = parameter(given, "period", 30);
	AUTO_BUF struct buf bytes = {0};

	if (!base32_decode(json_text(given, "secret"), &bytes)) {
		error_set(err, EXIT_INVALID, "the key is neither base32 nor an otpauth:// address");
		return NULL;
	}
	if (!hash || digits < 6 || digits > 10 || period < 1) {
		error_set(err, EXIT_INVALID, "the key has a wrong algorithm, digits or period");
		return NULL;
	}
	return hotp_code(hash, &bytes, now / period, (int)digits);
}
