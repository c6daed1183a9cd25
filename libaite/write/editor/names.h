/* The variables that a line of a document can read, and where each was set. */
#pragma once

#include "write/editor/workspace.h"

/* By name, the latest setting above the row: {path?, range, source}. */
cJSON *names_before(const struct workspace *workspace, const struct document *document, int row);
/* The name that is read at this place: in {{name}}, or after `var:` or `from:`. May be NULL. */
char *name_at(const struct row *row, const char *at);
