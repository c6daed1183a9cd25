/* Typing into the parts of a date, or the boxes of a code, one after another. */
#include <sys/param.h>

#include "run/failure.h"
#include "run/typing/typing.h"

static int type_piece(struct execution *x, struct typing *typing, const char *piece)
{
	if (!*piece)
		input_chord(&typing->input, "Delete");
	for (const char *next = piece; *next; piece = next) {
		text_next(&next);
		AUTO_FREE char *key = xstrndup(piece, (size_t)(next - piece));

		input_keys(&typing->input, key);
		if (*next && typing_pause(x, typing) < 0)
			return -1;
	}
	return 0;
}

static int enter_segment(struct execution *x, struct typing *typing, int place)
{
	bool is_pages_move = place > 0 && json_bool(typing->account, "advances");
	cJSON *question = json_build("{ask:'enterSegment', place:%d, awaitMs:%d}", place,
				     is_pages_move ? MAX(x->timeout / 2, 1) : 0);
	AUTO_JSON cJSON *reply = NULL;

	if (typing_ask(x, typing, question, &reply) < 0)
		return -1;
	if (json_bool(reply, "entered"))
		return 0;
	if (is_pages_move)
		return fail(x, REASON_NO_EFFECT,
			    "the page did not move the focus on to box %d; if it is not meant to, "
			    "put spaces between the characters",
			    place + 1);
	return fail(x, REASON_NO_EFFECT, "part %d of the field does not take the focus", place + 1);
}

int type_segments(struct execution *x, struct typing *typing)
{
	int place = 0;

	JSON_EACH (piece, json_get(typing->account, "pieces")) {
		if (enter_segment(x, typing, place++) < 0 ||
		    type_piece(x, typing, piece->valuestring) < 0)
			return -1;
	}
	return 0;
}
