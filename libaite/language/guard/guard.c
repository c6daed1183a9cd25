/* Pairing tests, and judging each pair: its header, and what was changed, removed and added. */
#include "language/guard/guard.h"

#include "language/guard/change.h"
#include "language/guard/objection.h"
#include "language/script/grammar.h"
#include "language/script/script.h"

struct review {
	struct moves *old;
	struct moves *new;
	bool fragment; /* its caller's checks come after it, and may read its variables */
	cJSON *objections;
};

#define OBJECT(review, place, ...)                                                                 \
	objection_add((review)->objections, (review)->new->test, place, __VA_ARGS__)

static const char *noun(const struct move *move)
{
	static const char *const nouns[] = {"a check", "an action", "a pause", "a variable",
					    "a move to another page, tab or visitor"};

	return verb_has(move->verb, TRAIT_ARRANGES) ? "an arrangement" : nouns[move->kind];
}

static const char *source(const struct move *move)
{
	return json_text(move->command, "source");
}

static void review_header(const struct review *review)
{
	static const char *const fixed[] = {"base", "session", "passkey", "viewport",
					    "surroundings"};
	const cJSON *was = review->old->test;
	const cJSON *is = review->new->test;

	if (json_get(is, "skip") && !json_get(was, "skip"))
		OBJECT(review, is, "the test is now skipped");
	if (review->new->timeout > review->old->timeout)
		OBJECT(review, is, "the header's timeout gives every command more time");
	if (!list_within(json_get(is, "background"), json_get(was, "background")))
		OBJECT(review, is, "a new background line names work that no longer counts");
	if (!json_same_field(json_get(was, "start"), json_get(is, "start"), "url") ||
	    !json_same_field(json_get(was, "start"), json_get(is, "start"), "status"))
		OBJECT(review, is, "the test starts on another page, or expects another status");
	for (size_t i = 0; i < COUNT_OF(fixed); i++) {
		if (!json_same_field(was, is, fixed[i]))
			OBJECT(review, is, "the test's %s was changed", fixed[i]);
	}
	if (!json_same_field(was, is, "vars"))
		OBJECT(review, is, "a row of the test's `each` file was changed or taken out");
	if (!list_within(json_get(was, "tags"), json_get(is, "tags")) ||
	    !list_within(json_get(was, "covers"), json_get(is, "covers")))
		OBJECT(review, is,
		       "the test lost a tag or a covers id, so a selection may miss it");
}

/* The first check after place `at` in the new version that the old one had too, or NULL. */
static const struct move *next_kept_check(const struct review *review, int at)
{
	for (int j = at + 1; j < review->new->count; j++) {
		const struct move *move = &review->new->items[j];

		if (move->kind == MOVE_CHECK && move->partner >= 0)
			return move;
	}
	return NULL;
}

/* Whether a move after `at` that both versions have reads the variable. */
static bool is_read_later(const struct review *review, const struct moves *moves, int at,
			  bool by_actions)
{
	for (int i = at + 1; i < moves->count; i++) {
		const struct move *move = &moves->items[i];

		if (move->partner >= 0 && (by_actions || move->kind != MOVE_ACTION) &&
		    move_reads(move, move_writes(&moves->items[at])))
			return true;
	}
	return review->fragment;
}

/* A pause before a check for absence is the time in which the unwanted thing can show. */
static bool guards_absence(const struct review *review, int at)
{
	for (int i = at + 1; i < review->old->count; i++) {
		const struct move *move = &review->old->items[i];

		if (move->kind == MOVE_ACTION || move->kind == MOVE_PLACE)
			return false;
		if (move_is_negative(move))
			return true;
	}
	return review->fragment;
}

static void review_changed(const struct review *review, int at)
{
	const struct move *old = &review->old->items[at];
	const struct move *new = &review->new->items[old->partner];
	const char *why = change_weakens(old, new);

	if (!why && old->kind == MOVE_VARIABLE && !move_same_aim(old, new) &&
	    is_read_later(review, review->old, at, false))
		why = "that a check relies on is read from elsewhere";
	if (!why && json_number(new->options, "ms", 0) < json_number(old->options, "ms", 0) &&
	    guards_absence(review, at))
		why = "before a check for absence was shortened";
	if (why)
		OBJECT(review, new->command, "%s %s: `%s` became `%s`", noun(old), why, source(old),
		       source(new));
}

static void review_removed(const struct review *review, int at)
{
	const struct move *old = &review->old->items[at];

	if (old->kind == MOVE_PAUSE && !guards_absence(review, at))
		return;
	if (old->kind == MOVE_VARIABLE && !is_read_later(review, review->old, at, true))
		return;
	for (int j = 0; j < review->new->count; j++) {
		const struct move *new = &review->new->items[j];

		if (new->partner < 0 && text_equals(new->text, old->text)) {
			OBJECT(review, new->command, "%s was moved: `%s`", noun(old), source(old));
			return;
		}
	}
	objection_add(review->objections, review->old->test, old->command, "%s was removed: `%s`",
		      noun(old), source(old));
}

/* Why an added check would help the check that follows it to pass, or NULL. */
static const char *added_check_helps(const struct move *added, const struct move *next)
{
	const char *method = cJSON_GetStringValue(json_first(json_get(added->command, "args")));

	if (text_equals(added->verb, "call") ||
	    (text_equals(added->verb, "request") && !text_has_word("GET HEAD", method)))
		return "can set up what a later check looks for";
	if (text_equals(added->verb, "wait") ||
	    (next && move_same_aim(added, next) && added->timeout > next->timeout))
		return "gives a later check more time";
	return NULL;
}

/* A `json:` check reads the last request, however far back that was. */
static bool replaces_response(const struct review *review, int at)
{
	if (!text_equals(review->new->items[at].verb, "request"))
		return false;
	for (int j = at + 1; j < review->new->count; j++) {
		const struct move *move = &review->new->items[j];

		if (text_equals(move->verb, "request"))
			return false;
		if (move->partner >= 0 &&
		    json_is(json_get(move->command, "subject"), "kind", "json"))
			return true;
	}
	return review->fragment;
}

static const char *addition_weakens(const struct review *review, int at)
{
	const struct move *added = &review->new->items[at];
	const struct move *next = next_kept_check(review, at);

	if (json_is(json_get(added->command, "subject"), "kind", "looks"))
		return "makes the test a skipped one wherever no model is set";
	if (added->kind == MOVE_VARIABLE && is_read_later(review, review->new, at, true))
		return "replaces a value that a later command reads";
	if (replaces_response(review, at))
		return "changes the response that a later check reads";
	if (!next && !review->fragment)
		return NULL;
	if (verb_has(added->verb, TRAIT_ARRANGES))
		return "stands in for the app, or changes its state, under a later check";
	if (added->kind == MOVE_PLACE)
		return "changes where a later check looks";
	if (added->kind == MOVE_PAUSE || json_bool(added->options, "optional") ||
	    (json_get(added->options, "timeout") && added->timeout > review->old->timeout))
		return "gives a later check more time";
	if (json_bool(added->options, "now"))
		return "does not wait for the work before it, and may cut that short";
	if (json_get(added->options, "effect") || json_get(added->options, "dialog"))
		return "has a gate turned off, or lets a dialog through";
	return added->kind == MOVE_CHECK ? added_check_helps(added, next) : NULL;
}

static void review_test(const cJSON *old_test, const cJSON *new_test, cJSON *objections)
{
	AUTO_MOVES struct moves old = moves_of(old_test);
	AUTO_MOVES struct moves new = moves_of(new_test);
	struct review review = {&old, &new, !*json_text(old_test, "name"), objections};

	review_header(&review);
	if (!change_align(&old, &new)) {
		OBJECT(&review, new_test, "too many commands changed to compare the two versions");
		return;
	}
	for (int i = 0; i < old.count; i++) {
		if (old.items[i].partner >= 0)
			review_changed(&review, i);
		else
			review_removed(&review, i);
	}
	for (int j = 0; j < new.count; j++) {
		const char *why = new.items[j].partner < 0 ? addition_weakens(&review, j) : NULL;

		if (why)
			OBJECT(&review, new.items[j].command, "an added command %s: `%s`", why,
			       source(&new.items[j]));
	}
}

static bool is_as_strong(const cJSON *old_test, const cJSON *new_test)
{
	AUTO_JSON cJSON *objections = cJSON_CreateArray();

	review_test(old_test, new_test, objections);
	return !json_first(objections) &&
	       !*json_text(old_test, "name") == !*json_text(new_test, "name");
}

static bool same_name(const cJSON *old_test, const cJSON *new_test)
{
	/* Rows are numbered, so one that is added or removed renames those after it. */
	return text_equals(test_written_name(old_test), test_written_name(new_test)) &&
	       json_same_field(old_test, new_test, "vars");
}

static bool same_name_and_file(const cJSON *old_test, const cJSON *new_test)
{
	return same_name(old_test, new_test) && json_same_field(old_test, new_test, "file");
}

/* Reviews each old test with the first new one that fits it, and drops both from their lists. */
static void review_pairs(cJSON *olds, cJSON *news, bool (*fits)(const cJSON *, const cJSON *),
			 cJSON *objections)
{
	for (cJSON *old = json_first(olds), *next; old; old = next) {
		cJSON *new = json_first(news);

		next = old->next;
		while (new && !fits(old, new))
			new = new->next;
		if (!new)
			continue;
		review_test(old, new, objections);
		cJSON_Delete(cJSON_DetachItemViaPointer(olds, old));
		cJSON_Delete(cJSON_DetachItemViaPointer(news, new));
	}
}

int guard_compare(const cJSON *old_tests, const cJSON *new_tests, cJSON *objections)
{
	AUTO_JSON cJSON *olds = json_copy(old_tests);
	AUTO_JSON cJSON *news = json_copy(new_tests);
	int before = cJSON_GetArraySize(objections);

	review_pairs(olds, news, same_name_and_file, objections);
	review_pairs(olds, news, same_name, objections);
	review_pairs(olds, news, is_as_strong, objections);
	JSON_EACH (old, olds)
		objection_add(objections, old, old, "the test was removed%s",
			      json_get(old, "each") ? ", or its row was changed or taken out"
			      : json_first(news)    ? ", or renamed and made weaker"
						    : "");
	return cJSON_GetArraySize(objections) - before;
}

int guard_compare_texts(const char *file, const char *old_text, const char *new_text,
			cJSON *objections, struct error *err)
{
	AUTO_SCRIPT struct script old = {.allow_fragment = true, .allow_unnamed = true};
	AUTO_SCRIPT struct script new = {.allow_fragment = true, .allow_unnamed = true};

	if (script_parse(&old, file, old_text, strlen(old_text)) < 0)
		return script_first_error(&old, err);
	if (script_parse(&new, file, new_text, strlen(new_text)) < 0)
		return script_first_error(&new, err);
	return guard_compare(old.tests, new.tests, objections);
}
