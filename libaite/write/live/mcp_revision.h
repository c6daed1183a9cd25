/*
 * What MCP's revisions differ in. Up to 2025-11-25 a client starts with `initialize`. From
 * 2026-07-28 each request names its revision, and `server/discover` describes the server.
 * A reply here is {result} or {error}.
 */
#pragma once

#include "core/base/base.h"

cJSON *mcp_failure(int code, const char *message);
cJSON *mcp_initialize(const cJSON *request, const char *instructions);
cJSON *mcp_discover(const char *instructions);
/* The reply to a request that its revision forbids, or whose revision is unknown; else NULL. */
cJSON *mcp_revision_refusal(const cJSON *request);
/* Adds to the reply what the request's revision requires of it. */
void mcp_revision_complete(const cJSON *request, cJSON *reply);

enum mcp_error {
	MCP_PARSE_ERROR = -32700,
	MCP_INVALID_REQUEST = -32600,
	MCP_METHOD_NOT_FOUND = -32601,
	MCP_INVALID_PARAMS = -32602,
	MCP_UNSUPPORTED_VERSION = -32022,
};
