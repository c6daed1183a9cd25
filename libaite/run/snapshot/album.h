/* One execution's snapshots, and the page that shows them. */
#pragma once

#include "core/secret/mask.h"

/* Under share/aite. It copies a page, and builds it again. */
#define ALBUM_LIBRARY "rrweb-snapshot/rrweb-snapshot.min.js"

/* {moments, pages, styles, resources}. Pages are kept as text, which takes far less room. */
cJSON *album_new(void);
/* Takes the moment, {id, title, source}. The page's style sheets move to the album. */
void album_add(cJSON *album, cJSON *moment, cJSON *page);
/* Masks the album, and writes a page that needs no other file. */
int album_write(cJSON *album, const cJSON *result, const struct mask *mask, const char *path,
		struct error *err);
