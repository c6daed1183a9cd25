#include "browser/engine.h"

const char *engine_name(const struct settings *settings)
{
	return settings_text(settings, SETTING_ENGINE);
}

bool engine_is_primary(const struct settings *settings)
{
	return !text_equals(engine_name(settings), "firefox");
}
