/* What is marked in a document: the parser's errors, and the last run's failures and repairs. */
#pragma once

#include "write/editor/workspace.h"

/* [{diagnostic, fix?}]. A fix is {title, range, newText, isPreferred}. */
cJSON *findings_of(struct workspace *workspace, const struct buffer *buffer);
/* The parser's `error` records for a document. */
cJSON *findings_errors(struct workspace *workspace, const struct document *document, bool strict);
