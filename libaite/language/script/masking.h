/* Hiding secrets in text that is not all a page's, where a password may be an ordinary word. */
#pragma once

#include "core/secret/mask.h"

/* For commands and outlines. The language's own words stay: with the password "text", role:textbox.
 */
char *mask_script(const struct mask *mask, const char *text);
/* For what people have written. A secret that is a plain word is hidden only where it is quoted. */
char *mask_prose(const struct mask *mask, const char *text);
