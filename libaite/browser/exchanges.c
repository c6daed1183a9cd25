#include "browser/exchanges.h"

enum {
	MOST_EXCHANGES = 100
};

cJSON *exchanges_of(const struct journal *journal)
{
	return json_get(journal->entries, "exchanges");
}

void exchanges_note(struct journal *journal, const struct request_began *request, const char *route)
{
	bool is_call = request->kind == REQUEST_FETCH || request->kind == REQUEST_XHR;

	if (!journal->entries || !(is_call || (request->kind == REQUEST_DOCUMENT && request->body)))
		return;
	/* The answer that the browser keeps is the last hop's. */
	JSON_EACH (hop, request->redirect_status ? exchanges_of(journal) : NULL) {
		if (json_is(hop, "id", request->id))
			json_set(hop, "id", NULL);
	}
	if (cJSON_GetArraySize(exchanges_of(journal)) == MOST_EXCHANGES)
		cJSON_DeleteItemFromArray(exchanges_of(journal), 0);
	json_append(
		journal->entries, "exchanges",
		json_build("{step:%d, position:%d, method:%s, url:%s, sent:%s, id:%s, route:%s}",
			   journal->step, journal->position, request->method, request->url,
			   request->body, is_call ? request->id : NULL, route));
}
