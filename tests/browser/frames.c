#include "browser/events.h"
#include "browser/tabs.h"
#include "check.h"

static const struct document SECOND = {.url = "about:second", .loader = "second"};

static void forget(struct frame *frame)
{
	free(frame->url);
	free(frame->loader);
	free(frame->next_loader);
}

/* The first page's "stopped" may come on either side of the second one's answer. */
static void check_late_stop_ends_no_navigation(struct browser *browser, bool stops_first)
{
	struct frame frame = {0};

	frame_set_out(browser, &frame, "second");
	if (stops_first)
		frame_stopped(browser, &frame);
	frame_will_arrive(browser, &frame, "second");
	if (!stops_first)
		frame_stopped(browser, &frame);
	CHECK(frame_is_leaving(&frame));
	frame_arrived(browser, &frame, &SECOND);
	CHECK(!frame_is_leaving(&frame) && !frame.loaded);
	frame_will_arrive(browser, &frame, "second");
	CHECK(!frame_is_leaving(&frame));
	forget(&frame);
}

static void check_unanswered_navigation_can_stop(struct browser *browser)
{
	struct frame frame = {0};

	frame_set_out(browser, &frame, "second");
	frame_will_arrive(browser, &frame, "second");
	frame_set_out(browser, &frame, "third");
	frame_stopped(browser, &frame);
	CHECK(!frame_is_leaving(&frame) && frame.loaded);
	forget(&frame);
}

int main(void)
{
	struct browser browser = {.journal = &browser.own_journal};

	check_late_stop_ends_no_navigation(&browser, true);
	check_late_stop_ends_no_navigation(&browser, false);
	check_unanswered_navigation_can_stop(&browser);
	return check_finish();
}
