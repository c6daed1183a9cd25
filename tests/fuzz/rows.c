/* libFuzzer target: the reader of `each` files. */
#include "language/script/rows.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	AUTO_FREE char *text = text_from_bytes((const char *)bytes, length);
	AUTO_JSON cJSON *wanted = json_build("{name:true}");
	struct error err = {0};
	AUTO_JSON cJSON *rows = rows_parse(text, wanted, &err);

	if (rows ? !json_first(rows) : !*err.text)
		abort();
	return 0;
}
