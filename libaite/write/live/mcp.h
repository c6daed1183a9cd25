/* The Model Context Protocol over stdio: JSON-RPC, a message a line. Its tools are aite's verbs. */
#pragma once

#include "core/settings/settings.h"

/* Serves until stdin ends. */
int mcp_serve(const struct settings *settings, struct error *err);
