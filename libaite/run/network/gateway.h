/* What it takes to reach the app: --basic, --header and --proxy, with their secrets filled in. */
#pragma once

#include "core/secret/mask.h"
#include "core/settings/settings.h"

/* Starts as {0}. */
struct gateway {
	cJSON *headers;     /* by origin, an object of the headers for it */
	char *proxy;        /* whole */
	char *proxy_server; /* without its login */
	char *proxy_login;
	const char *trust;
	bool insecure;
};

/* Adds the values to the mask. Release it whether or not this fails. */
int gateway_open(struct gateway *gateway, const struct settings *settings, struct mask *mask,
		 struct error *err);
/* The login in an address goes to that origin from now on. False if it has none. */
bool gateway_learn_login(struct gateway *gateway, const char *url);
/* What a request to this address is given; NULL for nothing. */
const cJSON *gateway_headers(const struct gateway *gateway, const char *url);
void gateway_release(struct gateway *gateway);
