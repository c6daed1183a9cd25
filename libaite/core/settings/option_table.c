#include "core/settings/option.h"

const struct option option_table[] = {
#include "core/settings/options/run.def"

#include "core/settings/options/script.def"

#include "core/settings/options/lock.def"

#include "core/settings/options/report.def"

#include "core/settings/options/tracker.def"

#include "core/settings/options/readiness.def"

#include "core/settings/options/session.def"

#include "core/settings/options/live.def"

#include "core/settings/options/model.def"

#include "core/settings/options/setup.def"
	{0},
};
