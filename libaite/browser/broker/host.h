/* The browser's process as aite-browser holds it, and what each kind of browser does about it. */
#pragma once

#include "browser/broker/channel.h"
#include "browser/net.h"
#include "core/settings/settings.h"

struct host {
	const struct hosting *can;
	void *own; /* the kind's */
	pid_t pid;
	struct channel pipe;
	struct channel relay; /* to an extension's worker, if there is one */
	char *folder; /* temporary: the profile unless it is a lasting one, downloads, the log */
	char *profile;
	bool lasting_profile;
	bool headless;
	bool snap;
	bool is_ready;  /* to be lent, and to hear its client */
	cJSON *loan;    /* what the client is greeted with; NULL until lend() has had its effect */
	cJSON *lasting; /* the kind's: what outlasts a loan */
	net_judge *judge;
	cJSON *net_rules; /* NULL while the net is lifted */
};

struct hosting {
	const char *name;
	int (*start)(struct host *host, const char *program, const struct settings *settings,
		     struct error *err);
	/* Returns whether the browser's message is for the client, or -1. */
	int (*hear)(struct host *host, const char *message, struct error *err);
	/* The same for a line from the relay. NULL passes all on. */
	bool (*hear_relay)(struct host *host, const char *line);
	/* Sees each of the client's commands on its way. May be NULL. */
	void (*overhear)(struct host *host, const char *command);
	void (*lend)(struct host *host);
	/* Undoes all that the client has set up. */
	void (*take_back)(struct host *host);
	/* Has the net hold every request from now on, or none. */
	int (*cast_net)(struct host *host, bool is_cast, struct error *err);
	/* Why it ended as it started, if the log holds a cause that it knows; or NULL. May be NULL.
	 */
	const char *(*blame)(const char *log);
	/* Asks it to close in good order. */
	void (*ask_to_close)(struct host *host);
	void (*release)(struct host *host);
};

extern const struct hosting chrome_hosting, firefox_hosting;

/* Makes the folder and starts the browser. */
int host_start(struct host *host, const char *program, const struct settings *settings,
	       struct error *err);
/* For start(): runs argv, an array. With `piped`, descriptors 3 and 4 are host->pipe. */
int host_launch(struct host *host, const cJSON *argv, bool piped, struct error *err);
/* Takes the command. */
void host_command(struct host *host, cJSON *command);
/* Why the browser ended by itself, with what it last said. */
char *host_last_words(const struct host *host);
/* Returns once every process of the browser's has ended and its folder is gone. */
void host_stop(struct host *host);
