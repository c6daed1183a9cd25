/* libFuzzer target: the language server, given the bytes as its input and then as a script. */
#include "write/editor/server.h"

static void say(struct server *server, cJSON *message)
{
	AUTO_FREE char *text = json_print(message);

	buf_format(&server->in, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
	cJSON_Delete(message);
}

static void ask_all(struct server *server, int line, int character)
{
	static const char *const methods[] = {"completion",    "hover",      "definition",
					      "codeAction",    "formatting", "codeLens",
					      "documentSymbol"};

	for (size_t i = 0; i < COUNT_OF(methods); i++) {
		AUTO_FREE char *method = xformat("textDocument/%s", methods[i]);

		say(server, json_build("{id:1, method:%s, params:{textDocument:{uri:'a'}, "
				       "position:{line:%d, character:%d}, range:{end:{line:99}}}}",
				       method, line, character));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct server spoken_to = {.workspace.sealed = true};
	struct server typed_in = {.workspace.sealed = true};
	AUTO_FREE char *script = text_from_bytes((const char *)bytes, length);

	buf_add(&spoken_to.in, bytes, length);
	server_take(&spoken_to);
	server_release(&spoken_to);

	say(&typed_in, json_build("{method:'textDocument/didOpen', "
				  "params:{textDocument:{uri:'a', text:%s}}}",
				  script));
	ask_all(&typed_in, (int)length, (int)length);
	ask_all(&typed_in, (int)length % 5, (int)length % 23);
	server_take(&typed_in);
	if (typed_in.in.length || !typed_in.out.length)
		abort();
	server_release(&typed_in);
	return 0;
}
