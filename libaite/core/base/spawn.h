/* The one way to start a program: by argv, never through a shell. */
#pragma once

#include <sys/types.h>

#include "core/base/base.h"

enum {
	SPAWN_MAX_FDS = 6
};

struct spawn_output;

/* Something else to listen to while a child runs. */
struct heeding {
	int fd; /* -1 once there is no more to hear */
	/* Called when fd can be read. True ends the child, as the deadline would. */
	bool (*hear)(struct heeding *heeding);
	void *arg;
	/* May be NULL. Called with the output so far whenever that grows, and after so long a
	 * pause. */
	void (*watch)(struct heeding *heeding, const struct spawn_output *output);
	int watch_ms;
};

struct spawn {
	const char *const *argv; /* argv[0] is looked up on PATH unless it has a slash */
	const char *folder;      /* NULL stays here */
	/* Pass only what a desktop program needs (PATH, HOME, locale, display): no AITE_*. */
	bool scrub_environment;
	const char *const *extra_environment; /* "K=V", ending in NULL; may be NULL */
	/* fds[n] becomes the child's descriptor n, with -1 for /dev/null. The rest are closed. */
	int fds[SPAWN_MAX_FDS];
	int fd_count; /* 0 shares stdin, stdout and stderr */
	/* A session of its own: it gets no terminal signal, and kill(-pid) reaches its children. */
	bool own_session;
	int death_signal;        /* sent to the child when this process dies; 0 for none */
	struct heeding *heeding; /* for spawn_capture(); may be NULL */
};

struct spawn_output {
	struct buf out;
	struct buf err;
	int status;     /* the exit code, or 128 + the signal */
	bool timed_out; /* killed at the deadline, or on an interrupt */
	bool too_long;  /* killed for printing more than the limit */
};

pid_t spawn_start(const struct spawn *spawn, struct error *err);
/* The exit code, or 128 + the signal. */
int spawn_wait(pid_t pid);
/* Whether the child has ended by the deadline. It still needs spawn_wait(). */
bool spawn_ends_by(pid_t pid, int64_t deadline);

/*
 * Runs a program in its own session, feeds it input (which may be NULL) and collects up to `limit`
 * bytes of output. Fails only when the program cannot be started. spawn->fds is not used.
 */
int spawn_capture(const struct spawn *spawn, const char *input, int64_t deadline, size_t limit,
		  struct spawn_output *output, struct error *err);
void spawn_output_release(struct spawn_output *output);

/* The full path of an executable on PATH, or NULL. */
char *spawn_find(const char *name);
