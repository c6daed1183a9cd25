/*
 * A client of aite-browser: the tabs and frames that a browser's events describe.
 * Nothing happens between calls; events are taken in while one of them waits.
 */
#pragma once

#include "browser/broker/channel.h"
#include "browser/journal.h"
#include "core/settings/settings.h"

/* How a call to Chrome or to the page agent ended. browser->trouble has the words for it. */
enum call_end {
	ANSWERED = 0,
	GONE,    /* the tab, page or element went away, or Chrome refused: look again */
	LATE,    /* no answer by the deadline */
	LOST,    /* Chrome or the tab's renderer died, the agent is broken, or an interrupt came */
	INVALID, /* the script's selector cannot be read */
};

enum navigation {
	NAVIGATION_NONE,
	NAVIGATION_REQUESTED, /* by the page; Chrome may yet drop it without a word */
	NAVIGATION_STARTED,
};

/* Tabs and frames that have gone are only marked: pointers to them last until browser_sweep(). */
struct frame {
	struct frame *next;
	struct tab *tab;
	struct frame *parent;
	char *id;
	char *route; /* where commands for it are sent; several frames may share one */
	char *url;
	char *loader;
	char *next_loader; /* of the navigation that has started */
	bool will_arrive;  /* that one has its answer, and nothing stops it any more */
	bool gone;

	enum navigation navigation;
	int64_t navigation_at; /* when the latest began */
	int navigations;       /* how many have ended, in any way */
	int64_t parsed_at;     /* its DOMContentLoaded, while that may still end the wait for it */
	bool loaded;
	bool lacks_pictures; /* it counts as loaded, though its load event has yet to come */
	int64_t loaded_at;
	int status;       /* of the latest response for its document; 0 if unknown */
	char *error;      /* Chrome's name for why the latest document request failed */
	bool unloaded;    /* it shows Chrome's own error page */
	char *cut_loader; /* of a document whose body broke off */

	char *agent; /* the unique id of the agent's world; NULL while there is none */
	int agent_number;
	bool agent_ready;    /* false for a world that may still need the agent's source */
	bool agent_portable; /* it runs in the extension, and so can use the bridge */
	char *port;          /* the agent's name on the bridge, once it has one */
	char *named_to;      /* the parent's agent that knows which element holds this frame */
	int look;            /* the latest look that asked it something */
};

struct tab {
	struct tab *next; /* older */
	struct frame *main;
	char *id;
	char *route;
	char *context; /* tabs of one context share cookies and storage */
	char *opener;
	char *authenticator;
	bool gone;
	bool crashed;
	bool sent_by_page; /* its page has asked for the navigation that is about to start */
	int used;          /* rises each time a tab becomes the current one */
};

/* See foresight.h. The counters are as they stood for these answers. */
struct foresight {
	cJSON *answers;
	char *agent;
	int64_t given_at;
	int exchanges;
	int changes;
	int traffic;
};

struct browser {
	const struct operations *can;
	struct channel channel;
	pid_t broker; /* 0 unless it is ours alone */
	pid_t process;
	char *route;
	cJSON *greeting;         /* aite-browser's: see docs/contributing/bridge.md */
	struct firefox *firefox; /* that protocol's own state */
	char *folder;
	cJSON *memo;        /* what the last client left */
	char *no_extension; /* why Chrome refused it, if it did */
	bool has_extension;
	bool bridge_up;
	bool headless;
	bool is_netted; /* see net.h */
	bool lost;
	char *trouble;
	enum exit_code refusal; /* why aite-browser gave up, if it said */

	int last_id;
	int awaited_id;
	cJSON *awaited_reply;
	struct pending *pending;
	int first_watch;       /* a reply with this id or a later one ends look_wait() */
	int changes;           /* counts events after which a look is out of date */
	bool wakes_on_traffic; /* the end of a request is such an event, once */
	int exchanges;         /* rises whenever anything is sent or may have been heard */
	struct foresight foresight;
	int last_look;
	int unwatched_look; /* it used an answer that the agent gave to another look */
	int last_used;

	struct tab *tabs; /* newest first */
	struct frame *frames;
	struct web_worker *workers;
	cJSON *worker_answers;   /* while workers_evaluate() waits */
	struct journal *journal; /* own_journal, unless the owner lends it another */
	struct journal own_journal;
	char *unsupported; /* the first thing asked of it that it cannot do, in words */
	bool cannot_wipe;
	bool copied;     /* a page has written to the clipboard */
	bool deep_state; /* something was stored that only a new context is sure to forget */

	/* The owner sets these; they apply to tabs that open afterwards. */
	int width;
	int height;
	int density; /* of a touch screen's pixels; 0 for a desktop */
	const char *proxy;
	cJSON *timekeeping; /* what the protocol notes of keep_time()'s question */
	cJSON *standing;    /* its orders for tabs and contexts to come */
	bool surrounded;    /* those orders include the test's surroundings */
	int64_t load_timeout;
	const cJSON *own_writes; /* patterns of addresses: see writes.h */
	const cJSON *ignored_writes;
	bool passkeys;
	cJSON *credentials; /* passkeys, by context */
	bool hands_off;     /* a person is at the browser: leave dialogs to them */
	const struct onlooker *onlooker;
	const struct interceptor *interceptor;
	cJSON *challenged;   /* the requests that a proxy has asked a login for */
	cJSON *script_texts; /* by hash, while code is measured: see code.h */
	cJSON *delayed;      /* commands that are not yet due */
};

/*
 * Starts a Chrome. With a name it is kept open after browser_close(). With a profile folder, the
 * context "" is that profile's own.
 */
struct browser *browser_start(const struct settings *settings, const char *name,
			      const char *profile, struct error *err);
/* Joins a kept browser, waiting for its present client to leave. */
struct browser *browser_attach(const char *name, struct error *err);
/* Accepts NULL. Returns once a Chrome that was ours alone has ended. */
void browser_close(struct browser *browser);
/* Takes the memo, which the next client finds in browser->memo. */
void browser_leave_memo(struct browser *browser, cJSON *memo);

/* Takes in events until at least one has come, or until the deadline (LATE). */
enum call_end browser_pump(struct browser *browser, int64_t deadline);
/* The same, but it also returns when `fd` can be read. */
enum call_end browser_pump_beside(struct browser *browser, int fd, int64_t deadline);
/* Sets browser->trouble and returns the outcome. */
enum call_end browser_trouble(struct browser *browser, enum call_end outcome, const char *format,
			      ...) PRINTF_LIKE(3, 4);
