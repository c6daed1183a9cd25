/* Teaching the script language to an MCP client, which may keep only the start of each text. */
#pragma once

#include "core/base/base.h"

/* Returns the server's instructions, and adds what they have no room for to the `try` tool. */
char *mcp_guide_spread(cJSON *tools, struct error *err);
