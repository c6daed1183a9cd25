#include "model/tier.h"

static const struct tier_options tiers[] = {
	[MODEL_CHEAP] = {SETTING_MODEL_COMMAND, SETTING_MODEL, SETTING_MODEL_PRICE},
	[MODEL_STRONG] = {SETTING_STRONG_MODEL_COMMAND, SETTING_STRONG_MODEL,
			  SETTING_STRONG_MODEL_PRICE},
};

const char *model_setting(const struct settings *settings, enum setting option)
{
	const char *text = settings_text(settings, option);

	return text && *text ? text : NULL;
}

static bool tier_is_set(const struct settings *settings, enum model_tier tier)
{
	return model_setting(settings, tiers[tier].command) ||
	       model_setting(settings, tiers[tier].name);
}

const struct tier_options *tier_serving(const struct settings *settings, enum model_tier tier)
{
	if (tier_is_set(settings, tier))
		return &tiers[tier];
	return &tiers[tier == MODEL_CHEAP ? MODEL_STRONG : MODEL_CHEAP];
}

bool model_configured(const struct settings *settings)
{
	return tier_is_set(settings, MODEL_CHEAP) || tier_is_set(settings, MODEL_STRONG);
}

bool model_has_both(const struct settings *settings)
{
	return tier_is_set(settings, MODEL_CHEAP) && tier_is_set(settings, MODEL_STRONG);
}
