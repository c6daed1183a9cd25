/* A build that is broken on purpose: an app, and the strings to change in what it sends. */
#pragma once

#include "core/base/base.h"

struct mutation {
	char *origin;        /* the app's, spelt as a browser spells it */
	char *path;          /* what followed the origin in its address; may be "" */
	cJSON *replacements; /* [{name, from, to}] */
};

/* Each of `replacements` reads "NAME=FROM=>TO". Release the mutation either way. */
int mutation_parse(struct mutation *mutation, const char *upstream, const cJSON *replacements,
		   struct error *err);
void mutation_release(struct mutation *mutation);

/* The origin of a proxy on this port. It keeps the app's kind of name: passkeys need localhost. */
char *mutation_proxy_origin(const struct mutation *mutation, int port);

/* Pages to prove a mutation on. */
struct mutation_check {
	const cJSON *paths;   /* with none, the app's own address */
	const cJSON *headers; /* "Name: value", such as a cookie for a signed-in page */
};

/* Fetches the pages from origin, following its redirects, and appends their bodies. */
int mutation_fetch(const struct mutation *mutation, const struct mutation_check *check,
		   const char *origin, struct buf *pages, struct error *err);
/* Fails (EXIT_INVALID) unless the pages hold every string that is to be replaced. */
int mutation_expect_present(const struct mutation *mutation, const struct buf *pages,
			    struct error *err);
/* Fails (EXIT_INVALID) unless every replacement shows in the pages that the proxy relayed. */
int mutation_expect_changed(const struct mutation *mutation, const struct buf *original,
			    const struct buf *relayed, struct error *err);
