/* The answers to an editor's requests about one document. Each may be NULL, for nothing. */
#pragma once

#include "write/editor/workspace.h"

struct request {
	struct workspace *workspace;
	const cJSON *manual;
	const struct buffer *buffer;
	const struct document *document;
	const cJSON *params;
	/* The position, if the request has one. */
	int row;
	const char *at;
};

cJSON *answer_completion(const struct request *request);
cJSON *answer_hover(const struct request *request);
cJSON *answer_definition(const struct request *request);
cJSON *answer_symbols(const struct request *request);
cJSON *answer_lenses(const struct request *request);
cJSON *answer_actions(const struct request *request);
cJSON *answer_formatting(const struct request *request);
