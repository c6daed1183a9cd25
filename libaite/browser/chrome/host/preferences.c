#include "browser/chrome/host/preferences.h"

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "core/base/encoding.h"
#include "core/base/file.h"

enum {
	MAX_BYTES = 16 * 1024 * 1024
};

static void add_authority(cJSON *authorities, X509 *certificate)
{
	unsigned char *der = NULL;
	int length = i2d_X509(certificate, &der);
	AUTO_FREE char *encoded = base64_encode(der, length > 0 ? (size_t)length : 0);

	cJSON_AddItemToArray(authorities, cJSON_CreateString(encoded));
	OPENSSL_free(der);
}

static void add_key(struct buf *keys, X509 *certificate)
{
	unsigned char digest[SHA256_DIGEST_LENGTH];
	unsigned char *der = NULL;
	int length = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &der);

	SHA256(der, length > 0 ? (size_t)length : 0, digest);
	AUTO_FREE char *encoded = base64_encode(digest, sizeof(digest));
	buf_format(keys, "%s%s", keys->length ? "," : "", encoded);
	OPENSSL_free(der);
}

static int read_certificates(const char *file, cJSON *authorities, struct buf *keys,
			     struct error *err)
{
	AUTO_BUF struct buf content = {0};

	if (file_read(file, MAX_BYTES, &content, err) < 0)
		return error_prefix(err, "--trust");
	BIO *source = BIO_new_mem_buf(buf_text(&content), (int)content.length);
	for (X509 *certificate; (certificate = PEM_read_bio_X509(source, NULL, NULL, NULL));) {
		if (X509_check_ca(certificate))
			add_authority(authorities, certificate);
		else
			add_key(keys, certificate);
		X509_free(certificate);
	}
	BIO_free(source);
	if (json_first(authorities) || keys->length)
		return 0;
	return error_set(err, EXIT_INVALID, "--trust: '%s' holds no certificate in PEM form", file);
}

/* Takes the value. NULL takes the preference out. */
static int set_preference(const char *profile, const char *file, const char *group,
			  const char *name, cJSON *value, struct error *err)
{
	AUTO_FREE char *path = path_join(profile, file);
	AUTO_JSON cJSON *all = file_read_json(path, MAX_BYTES, &(struct error){0});

	if (!value && !json_get(json_get(all, group), name))
		return 0;
	if (!all)
		all = cJSON_CreateObject();
	if (!json_get(all, group))
		json_set(all, group, cJSON_CreateObject());
	json_set(json_get(all, group), name, value);
	return file_write_json(path, all, 0600, err);
}

int preferences_trust(const char *profile, const char *file, struct buf *keys, struct error *err)
{
	AUTO_JSON cJSON *authorities = file ? cJSON_CreateArray() : NULL;

	if (file && read_certificates(file, authorities, keys, err) < 0)
		return -1;
	return set_preference(profile, "Default/Preferences", "certificates", "ca_certificates",
			      json_steal(&authorities), err);
}

int preferences_allow_basic(const char *profile, bool allowed, struct error *err)
{
	return set_preference(profile, "Local State", "auth", "schemes",
			      allowed ? NULL : cJSON_CreateString("digest,ntlm,negotiate"), err);
}
