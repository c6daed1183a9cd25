/* Typing into a code editor, which indents, closes brackets and completes words as it is told. */
#include "run/typing/typed.h"
#include "run/typing/typing.h"

/* An editor draws only some of its lines, but gives them all to the clipboard. */
static int select_and_read(struct execution *x, struct typing *typing, cJSON **content)
{
	input_chord(&typing->input, "Control+a");
	if (typing_pause(x, typing) < 0)
		return -1;
	return typing_ask(x, typing, json_build("{ask:'selectedCode'}"), content);
}

static int prepare(struct execution *x, struct typing *typing)
{
	AUTO_JSON cJSON *content = NULL;

	if (json_bool(x->options, "caret"))
		return 0;
	if (select_and_read(x, typing, &content) < 0)
		return -1;
	if (typing->replaces)
		return 0;
	free(typing->wanted);
	typing->wanted = xformat("%s%s", json_text(content, "text"), typing->text);
	input_chord(&typing->input, "ArrowRight");
	return typing_pause(x, typing);
}

/* A person who sees the editor's additions takes them out. Keys that were lost stay lost. */
static int take_out_additions(struct execution *x, struct typing *typing)
{
	AUTO_JSON cJSON *content = NULL;

	if (select_and_read(x, typing, &content) < 0)
		return -1;
	const char *held = json_text(content, "text");
	if (!text_equals(held, typing->wanted) && typed_among(typing->wanted, held)) {
		command_note(x, "the editor added to the keys, so the text was pasted over them");
		json_free_indirect(&content);
		if (typing_paste(x, typing, typing->wanted) < 0 || typing_pause(x, typing) < 0 ||
		    select_and_read(x, typing, &content) < 0)
			return -1;
	}
	input_chord(&typing->input, "ArrowRight");
	return 0;
}

int type_code(struct execution *x, struct typing *typing)
{
	AUTO_JSON cJSON *drawn = NULL;

	if (prepare(x, typing) < 0 || typing_send(x, typing) < 0)
		return -1;
	/* These ask for the keys themselves, and for whatever the editor makes of them. */
	if (json_bool(x->options, "caret") || json_is(x->options, "keys", "each"))
		return 0;
	if (typing_pause(x, typing) < 0 ||
	    typing_ask(x, typing, json_build("{ask:'held'}"), &drawn) < 0)
		return -1;
	return json_is(drawn, "text", typing->wanted) ? 0 : take_out_additions(x, typing);
}
