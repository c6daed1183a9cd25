#include "write/live/mcp_revision.h"

#define OWN "io.modelcontextprotocol/"

enum {
	/* The tools change only when aite is upgraded. */
	FRESH_MS = 60 * 60 * 1000
};

static const char STATELESS[] = "2026-07-28";
static const char *const with_handshake[] = {"2025-11-25", "2025-06-18", "2025-03-26",
					     "2024-11-05"};

static cJSON *supported(void)
{
	cJSON *versions = cJSON_CreateStringArray(with_handshake, COUNT_OF(with_handshake));

	json_insert(versions, 0, cJSON_CreateString(STATELESS));
	return versions;
}

static bool has_handshake(const char *version)
{
	for (size_t i = 0; i < COUNT_OF(with_handshake); i++) {
		if (text_equals(version, with_handshake[i]))
			return true;
	}
	return false;
}

static cJSON *identity(void)
{
	return json_build("{name:'aite', version:%s}", AITE_VERSION);
}

static const cJSON *meta_of(const cJSON *request)
{
	return json_get(json_get(request, "params"), "_meta");
}

static bool is_stateless(const cJSON *request)
{
	return json_is(meta_of(request), OWN "protocolVersion", STATELESS) ||
	       json_is(request, "method", "server/discover");
}

cJSON *mcp_failure(int code, const char *message)
{
	return json_build("{error:{code:%d, message:%s}}", code, message);
}

cJSON *mcp_initialize(const cJSON *request, const char *instructions)
{
	const char *asked = json_string(json_get(request, "params"), "protocolVersion");

	return json_build("{result:{protocolVersion:%s, capabilities:{tools:{}}, serverInfo:%J, "
			  "instructions:%s}}",
			  has_handshake(asked) ? asked : with_handshake[0], identity(),
			  instructions);
}

cJSON *mcp_discover(const char *instructions)
{
	return json_build(
		"{result:{supportedVersions:%J, capabilities:{tools:{}}, instructions:%s}}",
		supported(), instructions);
}

cJSON *mcp_revision_refusal(const cJSON *request)
{
	const char *asked = json_string(meta_of(request), OWN "protocolVersion");

	if (asked && !has_handshake(asked) && !text_equals(asked, STATELESS)) {
		cJSON *reply = mcp_failure(MCP_UNSUPPORTED_VERSION, "Unsupported protocol version");

		json_set(json_get(reply, "error"), "data",
			 json_build("{supported:%J, requested:%s}", supported(), asked));
		return reply;
	}
	if (is_stateless(request) &&
	    !(asked && cJSON_IsObject(json_get(meta_of(request), OWN "clientCapabilities"))))
		return mcp_failure(
			MCP_INVALID_PARAMS,
			"_meta must have the protocol version and the client's capabilities");
	return NULL;
}

void mcp_revision_complete(const cJSON *request, cJSON *reply)
{
	cJSON *result = json_get(reply, "result");

	if (!result || !is_stateless(request))
		return;
	json_set_string(result, "resultType", "complete");
	json_set(cJSON_AddObjectToObject(result, "_meta"), OWN "serverInfo", identity());
	if (text_has_word("server/discover tools/list", json_text(request, "method"))) {
		json_set_number(result, "ttlMs", FRESH_MS);
		json_set_string(result, "cacheScope", "public");
	}
}
