/* libFuzzer target: the parser, and what is built on it. */
#include "../language/script_laws.h"
#include "core/base/encoding.h"
#include "language/script/edit.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	AUTO_SCRIPT struct script script = {.load = load_fixed_fragment};
	AUTO_BUF struct buf text = {0};
	struct error err;

	buf_add(&text, bytes, length);
	if (script_parse(&script, "-", text.data, length) < 0) {
		JSON_EACH (error, script.errors)
			free(script_error_text(error));
		if (!json_first(script.errors) || json_first(script.tests))
			abort();
		return 0;
	}
	if (encoding_to_utf8(&text, &err) < 0)
		abort();
	free(script_retarget(text.data, 3, "text:new", &err));
	const char *law = broken_law(text.data, script.tests);
	if (law) {
		fprintf(stderr, "%s\n", law);
		abort();
	}
	return 0;
}
