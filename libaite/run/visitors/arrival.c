/* Making a tab a visitor of the running test. */
#include "browser/operations.h"
#include "run/code/measure.h"
#include "run/network/network.h"
#include "run/suite/script_scan.h"
#include "run/visitors/surroundings.h"
#include "run/visitors/visitor.h"

void visitor_prepare_browser(struct execution *x, struct browser *browser)
{
	surroundings_size(x, browser);
	browser->proxy = x->gateway.proxy_server;
	browser->load_timeout = settings_number(x->settings, SETTING_LOAD_TIMEOUT);
	browser->own_writes = settings_get(x->settings, SETTING_OWN_WRITE);
	browser->ignored_writes = settings_get(x->settings, SETTING_IGNORE_WRITE);
	browser->passkeys = json_bool(x->test, "passkey");
	browser->copied |= test_has_subject(x->test, "clipboard") && !x->visitors &&
			   !settings_flag(x->settings, SETTING_RESUME);
	browser->journal = &x->journal;
}

void visitor_become(struct execution *x, struct visitor *visitor)
{
	x->visitor = visitor;
	x->browser = visitor->browser;
}

struct visitor *visitor_add(struct execution *x, const char *name, struct browser *browser,
			    struct tab *tab)
{
	struct visitor *visitor = xcalloc(1, sizeof(*visitor));

	visitor->next = x->visitors;
	visitor->name = xstrdup(name);
	visitor->browser = browser;
	visitor->context = xstrdup(tab->context);
	x->visitors = visitor;
	if (browser->can->hold_tab)
		browser->can->hold_tab(browser, tab);
	visitor_become(x, visitor);
	visitor_use_tab(x, tab);
	network_attach(x, browser);
	measure_begin(x, visitor);
	return visitor;
}
