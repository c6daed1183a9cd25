#include "browser/net.h"

static void tell_broker(struct browser *browser, cJSON *rules)
{
	AUTO_JSON cJSON *message = json_build("{net:%J}", rules);
	AUTO_FREE char *text = json_print(message);

	channel_queue(&browser->channel, LINE_BROKER, text);
	channel_flush(&browser->channel);
}

void net_cast(struct browser *browser, cJSON *rules)
{
	browser->is_netted = true;
	tell_broker(browser, rules);
}

bool net_is_cast(const struct browser *browser)
{
	return browser->is_netted;
}

void net_lift(struct browser *browser)
{
	if (browser->is_netted)
		tell_broker(browser, cJSON_CreateNull());
	browser->is_netted = false;
}
