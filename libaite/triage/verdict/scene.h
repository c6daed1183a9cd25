/* The page at the failure, held against the green run's page at the same command. */
#pragma once

#include "triage/verdict/bag.h"
#include "triage/verdict/moment.h"

/* One aspect of the two pages, as arrays of lines. */
struct contrast {
	cJSON *was;
	cJSON *now;
	cJSON *lost;
	cJSON *gained;
};

struct scene {
	struct spot action;  /* the last one, which may be the failed command itself */
	const cJSON *now;    /* may be NULL, as may the next three */
	const cJSON *was;    /* in green */
	const cJSON *before; /* as the last action began */
	const cJSON *was_before;
	bool compared; /* both `now` and `was` are known; else only `blank` is */

	struct contrast text;
	struct contrast controls; /* "control WORDS", "field NAME" and "password NAME" */
	struct bag usual_words;   /* of every green page */
	struct bag earlier_lines; /* that this run showed up to the last action */
	struct bag elsewhere;     /* controls that it showed at other addresses */
	struct bag entered;       /* words that the test typed or chose */

	bool blank;  /* it has no text, or has lost most of it and gained none */
	bool moved;  /* it is another page than green's */
	bool stayed; /* and is still the one that the last action used to leave */
};

void scene_read(const cJSON *result, const cJSON *green, struct scene *scene);
void scene_release(struct scene *scene);

/* Whether nothing that a person sees has come or gone. */
bool scene_reads_the_same(const struct scene *scene);
/* The same, but for figures, such as how long a query took. */
bool scene_has_the_same_lines(const struct scene *scene);
/* Whether controls have gone and none has come, so that any likeness was there all along. */
bool scene_only_lost_controls(const struct scene *scene);
/* Whether more has gone than has come, as when a part of the page was never built. */
bool scene_lacks_a_part(const struct scene *scene);
/* Whether the last action brought up a control that the green run did not have. */
bool scene_action_brought_control(const struct scene *scene);
bool scene_asks_for_password(const cJSON *page);
/* Whether the text has a word, numbers aside, that no green page had. */
bool scene_has_new_word(struct scene *scene, const char *text);
/* Whether the text names something that the test itself made. */
bool scene_names_own_data(struct scene *scene, const char *text);
/* The first lost line that holds the words, in any letter case; or NULL. */
const cJSON *contrast_lost_with(const struct contrast *contrast, const char *words);
/* The gained line that stands where a lost one stood, or NULL. */
const char *contrast_successor(const struct contrast *contrast, const cJSON *lost);
