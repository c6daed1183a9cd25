/* One line at the foot of the terminal, on stderr, that ticks while tests run. */
#pragma once

#include "triage/report/report.h"

/* Does nothing unless stderr is a terminal that can redraw a line. */
void progress_start(void);
void progress_show(const struct report *report);
/* Takes the line away, until it is shown again. Call it before printing anything. */
void progress_hide(void);
