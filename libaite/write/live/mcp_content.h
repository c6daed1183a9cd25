/* What an MCP tool answers with, made from what its program printed. */
#pragma once

#include "core/base/base.h"

/* Each returns an array of MCP content. */
cJSON *mcp_content_text(const char *printed);
/* From `aite try --json` of a screenshot. */
cJSON *mcp_content_picture(const char *printed);
/*
 * From `aite run --json`: what went wrong with the run itself, a line for each test, and each
 * failure with its picture. `complaint` is the stderr of a run that exited 2 or more.
 */
cJSON *mcp_content_run(const char *printed, const char *complaint);
