#include "setup/doctor.h"

#include <unistd.h>

#include "core/base/file.h"
#include "model/model.h"
#include "run/session/session.h"
#include "triage/tracker/filer.h"

/* A folder that is not there yet will be made in the nearest one that is. */
static bool can_write_in(const char *path)
{
	AUTO_FREE char *parent = path_folder(path);

	if (file_exists(path))
		return folder_exists(path) && access(path, W_OK | X_OK) == 0;
	return !text_equals(parent, path) && can_write_in(parent);
}

static void examine_results(struct doctor *doctor)
{
	const char *results = settings_text(doctor->settings, SETTING_RESULTS);
	struct error err;

	if (can_write_in(results)) {
		doctor_good("results", "runs are kept in %s", results);
		return;
	}
	error_set(&err, EXIT_OUTSIDE, "cannot write in '%s'", results);
	doctor_problem(doctor, "results", &err, "name another folder in AITE_RESULTS");
}

static void examine_sessions(struct doctor *doctor)
{
	struct error err;
	AUTO_JSON cJSON *sessions = session_list(&err);

	if (!sessions)
		doctor_problem(doctor, "sessions", &err,
			       "make that folder yours alone, with mode 0700");
	else if (!json_first(sessions))
		doctor_absent("sessions",
			      "none saved; `aite session --help` says how to sign in once");
	JSON_EACH (session, sessions) {
		const char *name = json_text(session, "name");

		if (!json_string(session, "problem")) {
			doctor_good("sessions", "%s, saved %s", name, json_text(session, "saved"));
			continue;
		}
		error_set(&err, EXIT_INVALID, "%s: %s", name, json_text(session, "problem"));
		doctor_problem(doctor, "sessions", &err,
			       "sign in again; see `aite session --help`");
	}
}

static void examine_tracker(struct doctor *doctor)
{
	const struct forge *forge = NULL;
	struct error err;

	if (filer_choose(doctor->settings, &forge, &err) < 0 ||
	    (forge && filer_check_settings(forge, doctor->settings, &err) < 0))
		doctor_problem(doctor, "tracker", &err, NULL);
	else if (forge)
		doctor_good("tracker", "the %s settings are complete (the server was not called)",
			    forge->title);
	else
		doctor_absent("tracker", "none; to file failures, see `aite file --help`");
}

static void examine_model(struct doctor *doctor)
{
	struct error err;

	if (!model_configured(doctor->settings))
		doctor_absent("model",
			      "none; scripts run without one. To set one, see `aite model --help`");
	else if (model_check_settings(doctor->settings, &err) < 0)
		doctor_problem(doctor, "model", &err, NULL);
	else
		doctor_good("model", "the settings are complete (the model was not called)");
}

void examine_settings(struct doctor *doctor)
{
	examine_results(doctor);
	examine_sessions(doctor);
	examine_tracker(doctor);
	examine_model(doctor);
}
