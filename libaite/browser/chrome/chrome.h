/* Private to this folder: the parts of chrome_operations that have a file of their own. */
#pragma once

#include "browser/operations.h"

/* climate.c */
char *chrome_product(struct browser *browser);
enum call_end chrome_set_climate(struct browser *browser, const struct tab *tab,
				 const struct climate *climate);
enum call_end chrome_allow(struct browser *browser, const char *context, const char *permission);
void chrome_preload(struct browser *browser, const char *script);
void chrome_set_offline(struct browser *browser, bool offline);

/* intercept.c */
void chrome_intercept(struct browser *browser, const struct interceptor *interceptor);
void chrome_release(const struct held *held, int delay, cJSON *headers, bool holds_reply);
void chrome_fulfil(const struct held *held, int delay, int status, cJSON *headers,
		   const char *base64_body);
void chrome_refuse(const struct held *held, int delay);
void chrome_read_reply(const struct held *held);
void chrome_bypass_cache(struct browser *browser);

/* onlooker.c */
void chrome_look_on(struct browser *browser, const struct tab *tab,
		    const struct onlooker *onlooker);
