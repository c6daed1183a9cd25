/* scroll: on through every list that could hold the target, then once more from the top. */
#include "run/commands.h"
#include "run/failure.h"
#include "run/faults/fault.h"
#include "run/target.h"

enum {
	/* A list that has ended may be fetching more. */
	END_PATIENCE_MS = 600,
	/* While a list keeps moving the command's time is not used up, until this. */
	LONGEST_SCROLL_MS = 60000,
};

struct scrolling {
	int64_t give_up_at;
	int64_t moved_at;
	bool moved;
	bool rewound;
};

static void note_movement(struct frame *frame, const cJSON *reply, void *arg)
{
	struct scrolling *scrolling = arg;

	(void)frame;
	scrolling->moved |= json_bool(reply, "moved");
}

static enum attempt scroll_on(struct execution *x, const struct look *look,
			      struct scrolling *scrolling)
{
	bool rewind = !scrolling->rewound && clock_ms() > scrolling->moved_at + END_PATIENCE_MS;

	scrolling->moved = false;
	scrolling->rewound |= rewind;
	enum call_end end = look_ask_frames(look, json_get(x->command, "target"),
					    json_build("{ask:'scrollOn', rewind:%b}", rewind),
					    note_movement, scrolling);
	if (end != ANSWERED)
		return attempt_after(x, end);
	x->look_again_at = clock_ms() + (scrolling->moved ? 0 : 100);
	if (scrolling->moved)
		scrolling->moved_at = clock_ms();
	if (scrolling->moved && clock_left(scrolling->give_up_at) > 0)
		x->deadline = clock_ms() + x->timeout;
	return ATTEMPT_AGAIN;
}

static enum attempt attempt_scroll(struct execution *x, struct look *look, void *arg)
{
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end = look_find(look, target, &matches);
	bool absent = matches.count == 0;

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (attempt_single(x, target, &matches) != ATTEMPT_DONE)
		return absent ? scroll_on(x, look, arg) : ATTEMPT_AGAIN;
	end = look_ask_about(look, &matches.items[0], json_build("{ask:'reveal'}"), NULL);
	return end ? attempt_after(x, end) : ATTEMPT_DONE;
}

int command_scroll(struct execution *x)
{
	struct scrolling scrolling = {
		.give_up_at = clock_ms() + LONGEST_SCROLL_MS,
		.moved_at = clock_ms(),
	};

	if (fault_withholds(x) || wait_until(x, attempt_scroll, &scrolling) == 0)
		return 0;
	if (!json_bool(x->options, "optional") || !reason_is(x->failure, REASON_NOT_FOUND))
		return -1;
	failure_clear(x);
	command_note(x, "passed over: no list holds it");
	return 0;
}
