/* A journey: what a test should do, as prose or as Markdown steps under YAML front matter. */
#pragma once

#include "core/base/base.h"

/*
 * Returns an array of one journey, or of one for each scenario of a Gherkin feature. Each is
 * {text, wording, title, id?, tags, skip?, start?, session?, fresh, notes, files, steps}.
 * `wording` is its notes and sentences alone, without front matter or list numbers.
 * `steps` is the script's plan, in order: {name, sentence, role} for each sentence, from 1, and
 * {name, lines} for a fixture or an assertion, which need no model. `files` are the fixtures that
 * are not scripts. Every path is relative to script_folder.
 */
cJSON *journeys_read(const char *path, const char *script_folder, struct error *err);
