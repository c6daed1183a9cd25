#include "triage/report/progress.h"

#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum {
	TICK_MS = 125
};

/* Process-wide, since a signal handler draws it. `line` changes only while it is hidden. */
static bool enabled;
static volatile sig_atomic_t shown;
static volatile sig_atomic_t ticks;
static char line[96];
static size_t line_length;

static void put(const char *bytes, size_t length)
{
	if (write(STDERR_FILENO, bytes, length) < 0)
		shown = false;
}

/* The cursor goes back to the start, so that another filter's message overwrites the line. */
static void draw(void)
{
	static const char frames[] = "|/-\\";

	line[1] = frames[ticks % 4];
	put(line, line_length);
}

static void tick(int signal_number)
{
	(void)signal_number;
	ticks = (ticks + 1) % 4;
	if (shown)
		draw();
}

void progress_start(void)
{
	struct timeval interval = {.tv_usec = TICK_MS * 1000};

	enabled = isatty(STDERR_FILENO) && !text_equals(getenv("TERM"), "dumb");
	if (!enabled)
		return;
	sigaction(SIGALRM, &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART}, NULL);
	setitimer(ITIMER_REAL, &(struct itimerval){interval, interval}, NULL);
}

void progress_show(const struct report *report)
{
	if (!enabled)
		return;
	shown = false;
	line_length = snprintf(line, sizeof(line), "\r  running: %d done, %d failed\033[K\r",
			       report_total(report), report->counts[OUTCOME_FAILED]);
	draw();
	shown = true;
}

void progress_hide(void)
{
	static const char erase[] = "\r\033[K";

	if (!shown)
		return;
	shown = false;
	put(erase, strlen(erase));
}
