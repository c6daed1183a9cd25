/*
 * What the ledger is told, the same from every browser. Times are the real ones, in ms since 1970:
 * they only say what came first. Strings last as long as the call.
 */
#pragma once

#include "core/base/base.h"

enum root {
	ROOT_UNKNOWN, /* an event of no known cause */
	ROOT_INPUT,
	ROOT_LOAD,
	ROOT_MESSAGE, /* from a worker, or another tab */
};

enum {
	ROUTE_SIZE = 48
};

/* The way that messages go. A broadcast channel's route is "channel NAME". */
#define ROUTE_TO_WORKER "worker"
#define ROUTE_FROM_WORKER "page"
#define ROUTE_BIRTH "birth" /* a worker's script starts */
#define ROUTE_CHANNEL "channel "

/* What began a thread of the page's code, and the way that it has come since. */
struct cause {
	enum root root;
	double at;
	char route[ROUTE_SIZE]; /* of its message */
	double reach;   /* the page's time that it has taken, waiting for the server aside */
	int64_t loop;   /* the living loop that it came out of, or 0 */
	bool polls;     /* that loop asks the server */
	int64_t write;  /* the latest write whose answer it follows from, or 0 */
	bool asked;     /* it follows from some answer */
	bool timed;     /* a timer has run since that write */
	double heir_of; /* when the request began whose place it took, or 0 */
};

/* Something that came, went or changed in a page. */
struct change {
	double at; /* 0 for none */
	struct cause cause;
};

/* A thread that begins then. */
static inline struct change change_at(double at, enum root root)
{
	return (struct change){at, {.root = root, .at = at}};
}

/* With the most telling first. */
enum work_kind {
	WORK_REQUEST,
	WORK_BODY,    /* the rest of an answer */
	WORK_VIEW,    /* a page that is loading, or a soft navigation */
	WORK_ASIDE,   /* one that loads in a hidden frame, or in another tab */
	WORK_PICTURE, /* or a font, that no code waits for */
	WORK_BUSY,    /* aria-busy, a spinner, a moving progress bar */
	WORK_TIMER,
	WORK_ANIMATION,
	WORK_TINT,    /* an animation of colours alone */
	WORK_PLAYING, /* it has a known end, and cannot be hurried */
	WORK_FRAME,   /* the page has asked for one */
	WORK_LAYOUT,  /* its observers or listeners wait for one */
	WORK_PAINT,   /* none has been drawn since its code ran */
	WORK_TASK,
	WORK_CHORE,   /* storage, files, keys: the browser always finishes these */
	WORK_REPLY,   /* from a socket, a stream or a worker, which may never come */
	WORK_STREAM,  /* an event stream's first message */
	WORK_UNSEEN,  /* whatever a worker does in a browser that cannot follow it */
	WORK_PUSH,    /* word of a write, on a channel that was already open */
	WORK_MESSAGE, /* on its way to somebody who may not listen */
	WORK_SCRIPT,  /* it has arrived, and is about to run */
	WORK_CHANNEL, /* the server can speak here at any time; `began` is when it last did */
};

struct work {
	int64_t id;
	int place; /* the frame or worker, by its turn in the survey */
	enum work_kind kind;
	char *words;
	struct cause cause;
	double began;
	double skipped; /* of the page's time since then */
	double length;  /* of a timer or an animation, and the real time at which it is due */
	double due;
	bool unawaited; /* a request at whose end none of the page's code runs */
	bool lingers;   /* the last read of its address outlasted every wait for a page's load */
};

/* Work that is in no one place, and has no known end. */
static inline struct work work_from(struct change began, enum work_kind kind, const char *words)
{
	return (struct work){.place = -1,
			     .kind = kind,
			     .words = (char *)words,
			     .cause = began.cause,
			     .began = began.at};
}

enum write_state {
	WRITE_OPEN,
	WRITE_DONE,
	WRITE_REFUSED,
	WRITE_CANCELLED,
};

/* A request that changes something, or a local store's failure to. */
struct write {
	int64_t id;
	char *words; /* "POST http://…" */
	struct cause cause;
	double began;
	uint32_t body; /* a fingerprint; 0 for none */
	bool own_site;
	bool beacon;  /* it was made to outlive its page */
	bool claimed; /* --own-write names it */
	bool ignored; /* --ignore-write does */
	bool local;

	enum write_state state;
	double ended;
	char *refusal; /* "status 500" */
	int form;      /* a fingerprint of the kind of its JSON answer; 0 for none */
	bool unawaited;
	bool looked; /* the page has looked at the answer */
	bool read;   /* and at its body */
	bool mocked;
	bool polled;  /* it was a round of a loop that outlived its action */
	bool offline; /* the script had cut the connection */
};
