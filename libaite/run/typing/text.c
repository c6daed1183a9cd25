/* Text as key presses, at the pace that the field can follow. */
#include "run/failure.h"
#include "run/typing/typing.h"

enum pace {
	PACE_BURST, /* a field that only the browser fills */
	PACE_KEY,   /* each key is answered before the next */
	PACE_FRAME, /* the page draws between keys */
};

enum {
	KEYS_IN_A_BURST = 100
};

static int fail_in_mid_typing(struct execution *x, enum call_end end)
{
	return end == GONE ? fail(x, REASON_NO_EFFECT, "the field went away in mid-typing")
			   : fail_with_call(x, end);
}

int typing_ask(struct execution *x, struct typing *typing, cJSON *question, cJSON **reply)
{
	AUTO_JSON cJSON *asked = question;
	struct look look = look_begin(x->browser, x->acted_in->tab, clock_ms() + x->timeout);
	struct look once = look_once(&look);
	enum call_end end = input_finish(&typing->input, look.deadline);

	if (end == ANSWERED)
		end = look_ask_about(&once, &typing->field, json_steal(&asked), reply);
	return end ? fail_in_mid_typing(x, end) : 0;
}

int typing_pause(struct execution *x, struct typing *typing)
{
	return typing_ask(x, typing, json_build("{ask:'frame'}"), NULL);
}

static int await_keys(struct execution *x, struct typing *typing)
{
	enum call_end end = input_finish(&typing->input, clock_ms() + x->timeout);

	return end ? fail_in_mid_typing(x, end) : 0;
}

int typing_paste(struct execution *x, struct typing *typing, const char *text)
{
	AUTO_JSON cJSON *paste = NULL;

	if (typing_ask(x, typing, json_build("{ask:'paste', text:%s}", text), &paste) < 0)
		return -1;
	if (!json_bool(paste, "taken"))
		input_text(&typing->input, text);
	return 0;
}

/* In a plain field Enter may send the form or the message, which `type` does not mean to. */
static void queue_key(struct execution *x, struct typing *typing, const char *key)
{
	bool is_plain = json_is(typing->account, "sort", "plain");

	if (*key != '\n' || !is_plain || json_is(x->options, "keys", "each"))
		input_keys(&typing->input, key);
	else if (json_bool(typing->account, "multiline"))
		input_chord(&typing->input, "Shift+Enter");
	else
		input_text(&typing->input, key);
}

/* A field whose page rewrites or takes back what it is given needs time to put it right. */
static int learn_pace(struct execution *x, struct typing *typing, enum pace *pace)
{
	AUTO_JSON cJSON *reply = NULL;

	if (typing_ask(x, typing, json_build("{ask:'rewritten'}"), &reply) < 0)
		return -1;
	if (!json_bool(reply, "rewritten"))
		return 0;
	*pace = PACE_FRAME;
	return typing_pause(x, typing);
}

static int pace_after(struct execution *x, struct typing *typing, int count, bool at_line_end,
		      enum pace *pace)
{
	/* Once the guard stops keys, the rest need no pauses. */
	if (x->journal.delivery == DELIVERY_BLOCKED || x->journal.delivery == DELIVERY_CUT_SHORT)
		return 0;
	if (*pace == PACE_FRAME || (*pace == PACE_KEY && (count == 1 || at_line_end)))
		return typing_pause(x, typing);
	if (*pace == PACE_BURST && count == 1)
		return learn_pace(x, typing, pace);
	return *pace == PACE_KEY || count % KEYS_IN_A_BURST == 0 ? await_keys(x, typing) : 0;
}

static int send_keys(struct execution *x, struct typing *typing, enum pace pace)
{
	int count = 0;

	for (const char *next = typing->text; *next;) {
		const char *start = next;

		if (text_next(&next) == '\r' && *next == '\n')
			continue;
		AUTO_FREE char *key = xstrndup(start, (size_t)(next - start));
		queue_key(x, typing, key);
		count++;
		if (*next && pace_after(x, typing, count, *key == '\n' || *next == '\n', &pace) < 0)
			return -1;
	}
	return 0;
}

int typing_send(struct execution *x, struct typing *typing)
{
	if (!*typing->text) {
		input_chord(&typing->input, typing->replaces ? "Delete" : "Shift");
		return 0;
	}
	if (json_is(x->options, "keys", "ime")) {
		input_compose(&typing->input, typing->text);
		return 0;
	}
	if (json_is(x->options, "keys", "paste"))
		return typing_paste(x, typing, typing->text);
	if (json_is(x->options, "keys", "each"))
		return send_keys(x, typing, PACE_FRAME);
	return send_keys(x, typing,
			 json_is(typing->account, "sort", "plain") ? PACE_BURST : PACE_KEY);
}

int type_text(struct execution *x, struct typing *typing)
{
	/* An editor's proxy holds little of its text: only the editor can select it all. */
	if (typing->replaces && !typing->confirms && json_bool(typing->account, "multiline")) {
		input_chord(&typing->input, "Control+a");
		if (typing_pause(x, typing) < 0)
			return -1;
	}
	return typing_send(x, typing);
}

int type_whole(struct execution *x, struct typing *typing)
{
	if (typing_ask(x, typing, json_build("{ask:'setValue', value:%s}", typing->text), NULL) < 0)
		return -1;
	input_chord(&typing->input, "Shift");
	return 0;
}
