/* Examining this machine and the settings. Each examination prints what it finds as it goes. */
#pragma once

#include "core/settings/settings.h"

/* Set the settings and zero the rest. */
struct doctor {
	const struct settings *settings;
	int problems;
	enum exit_code exit;
};

void doctor_good(const char *subject, const char *format, ...) PRINTF_LIKE(2, 3);
/* Something optional that is not set up. */
void doctor_absent(const char *subject, const char *format, ...) PRINTF_LIKE(2, 3);
/* A line under the last finding. */
void doctor_advice(const char *text);
/* `mend` may be NULL when the error already says what to do. */
void doctor_problem(struct doctor *doctor, const char *subject, const struct error *err,
		    const char *mend);

/* Chrome, the extension and the display, by using them. */
void examine_browser(struct doctor *doctor);
/* The results folder, sessions, tracker and model. No outside service is called. */
void examine_settings(struct doctor *doctor);
