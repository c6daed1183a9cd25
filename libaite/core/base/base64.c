/* Apart from encoding.c, so that only the programs that need base64 link libcrypto. */
#include "core/base/encoding.h"

#include <limits.h>
#include <openssl/evp.h>

char *base64_encode(const void *bytes, size_t length)
{
	unsigned char *text = xcalloc((length + 2) / 3 * 4 + 1, 1);

	EVP_EncodeBlock(text, bytes, (int)length);
	return (char *)text;
}

bool base64_decode(const char *text, struct buf *out)
{
	size_t length = strlen(text);
	AUTO_FREE unsigned char *bytes = xcalloc(length + 1, 1);

	if (length > INT_MAX)
		return false;
	int decoded = EVP_DecodeBlock(bytes, (const unsigned char *)text, (int)length);
	/* OpenSSL counts the padding as data. */
	decoded -= text_ends(text, "=") + text_ends(text, "==");
	if (decoded < 0)
		return false;
	buf_add(out, bytes, decoded);
	return true;
}
