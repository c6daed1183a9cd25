#include "browser/engine.h"

#include "browser/broker/installed.h"

const char *engine_name(const struct settings *settings)
{
	return settings_text(settings, SETTING_ENGINE);
}

bool engine_is_primary(const struct settings *settings)
{
	return !text_equals(engine_name(settings), "firefox");
}

char *engine_program(const struct settings *settings, struct error *err)
{
	return engine_is_primary(settings) ? chrome_find(settings, err)
					   : firefox_find(settings, err);
}
