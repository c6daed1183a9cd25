/* Which browsers this machine has, and what its packaging keeps from it. */
#pragma once

#include "core/settings/settings.h"

/* The one that the settings name, else the first in a usual place. A snap comes last. */
char *chrome_find(const struct settings *settings, struct error *err);
char *firefox_find(const struct settings *settings, struct error *err);
/* If the program starts a snap, the folder that it shares with us: ~/snap/NAME/common. Else NULL.
 */
char *snap_folder(const char *program);
/* Fails, with the remedy, for a profile that the snap with that folder may not open. */
int snap_check_profile(const char *browser, const char *folder, const char *profile,
		       struct error *err);
