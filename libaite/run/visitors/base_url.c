/* What a test's relative addresses resolve against. */
#include "core/base/file.h"
#include "run/failure.h"
#include "run/visitors/visitor.h"

const char *execution_base_url(struct execution *x)
{
	const char *given = settings_text(x->settings, SETTING_BASE_URL);
	const struct tab *tab = visitor_tab(x);
	struct error err = {0};

	if (json_string(x->result, "base_url"))
		return json_string(x->result, "base_url");
	/* Someone trying commands in an open page means that page's site. */
	if (!given && settings_flag(x->settings, SETTING_RESUME) && tab &&
	    text_starts(tab->main->url, "http"))
		return tab->main->url;
	AUTO_FREE char *folder = path_folder(json_text(x->test, "file"));
	const char *base = given ? given : stage_serve(x->stage, folder, &err);
	if (base)
		json_set_string(x->result, "base_url", base);
	else
		fail_with_error(x, &err);
	return json_string(x->result, "base_url");
}
