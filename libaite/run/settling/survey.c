#include "run/settling/survey.h"

#include "browser/agent.h"
#include "browser/tabs.h"
#include "browser/testimony.h"
#include "browser/traffic.h"
#include "browser/witness.h"
#include "browser/workers.h"
#include "browser/writes.h"
#include "language/script/grammar.h"
#include "run/visitors/visitor.h"

enum {
	/* A worker that has not answered by then is at work, which is all that there is to know. */
	WORKER_ANSWER_MS = 40
};

struct sweep {
	struct look look;
	const cJSON *question;
	const struct frame *last;
	bool asks_last;
};

struct asking survey_asking(const struct execution *x, enum moment moment)
{
	return (struct asking){.moment = moment,
			       .now = testimony_now(),
			       .timeout = (double)x->timeout,
			       .calls_out = command_has(x->written, TRAIT_CALLS_OUT)};
}

enum fates survey_fates_for(const cJSON *command)
{
	return command_has(command, TRAIT_WATCHES) ? FATES_NO : FATES_IF_CALM;
}

cJSON *survey_question(const struct execution *x, enum fates fates)
{
	static const char *const wishes[] = {"no", "if calm", "yes"};
	const struct settling *state = &x->settling;
	const cJSON *targets = json_get(state->background, "targets");
	cJSON *question =
		json_build("{ask:'work', jumped:%f, sightings:[], vigils:[], background:%J}",
			   state->jumped, targets ? json_copy(targets) : cJSON_CreateArray());

	json_set_string(question, "fates", wishes[fates]);
	for (int i = 0; i < state->owed.count; i++) {
		if (state->owed.items[i].element.frame)
			json_append(question, "sightings",
				    cJSON_CreateNumber(state->owed.items[i].check));
	}
	for (int i = 0; i < state->vigils.count; i++) {
		const struct vigil *vigil = &state->vigils.items[i];
		cJSON *order = json_build("{key:%d, target:%j}", vigil->key, vigil->target);

		if (vigil->before >= 0)
			json_set_number(order, "before", vigil->before);
		json_append(question, "vigils", order);
	}
	return question;
}

void survey_release(struct survey *survey)
{
	free(survey->places.items);
	cJSON_Delete(survey->undone);
	cJSON_Delete(survey->counts);
	*survey = (struct survey){0};
}

static bool has_earlier_owner(const struct execution *x, const struct visitor *visitor,
			      const struct tab *tab)
{
	for (const struct visitor *other = x->visitors; other != visitor; other = other->next) {
		if (other->browser == visitor->browser && visitor_owns(other, tab))
			return true;
	}
	return false;
}

enum call_end survey_each_tab(struct execution *x, tab_visit *visit, void *arg)
{
	enum call_end end = ANSWERED;

	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		for (struct tab *tab = visitor->browser->tabs; tab && !end; tab = tab->next) {
			if (!tab->gone && visitor_owns(visitor, tab) &&
			    !has_earlier_owner(x, visitor, tab))
				end = visit(x, visitor->browser, tab, arg);
		}
	}
	return end;
}

static void add_account(struct execution *x, struct surveyed place, const cJSON *account)
{
	struct survey *survey = &x->settling.survey;
	const struct frame *frame = place.frame;

	testimony_add_account(&x->journal, account, survey->places.count);
	place.beginnings = json_int(account, "beginnings", 0);
	place.is_kindred = frame && !json_bool(account, "foreign");
	*LIST_ADD(survey->places) = place;
	survey->has_fates &= !frame || json_get(account, "undone");
	JSON_EACH (fate, json_get(account, "undone"))
		cJSON_AddItemToArray(survey->undone, json_copy(fate));
	if (!frame || frame->tab != x->visitor->tab)
		return;
	survey->blank |= !frame->parent && json_bool(account, "blank");
	JSON_EACH (count, json_get(account, "counts"))
		json_set_number(survey->counts, count->string,
				json_int(survey->counts, count->string, 0) + count->valueint);
}

/* It is at work on whatever set it off last. */
static void add_silent(struct execution *x, const char *words, enum root root)
{
	struct work work = work_from(change_at(testimony_now(), root), WORK_CHORE, words);

	snprintf(work.cause.route, ROUTE_SIZE, "%s", ROUTE_TO_WORKER);
	x->settling.survey.partial = true;
	ledger_add_work(&x->journal.ledger, &work);
}

/* The page that a test's tab opens with has run nothing, and one that is loading may have no agent.
 */
static bool can_be_asked(const struct frame *frame)
{
	if (frame->gone || frame_is_leaving(frame) || frame->tab->crashed)
		return false;
	return frame->agent_ready ? frame->agent != NULL
				  : frame->loaded && (frame->agent || !frame->parent) &&
					    (frame->navigations || frame->tab->opener ||
					     !text_equals(frame->url, "about:blank"));
}

/* One whose parent cannot say is taken to be. */
static bool is_on_show(const struct look *look, struct frame *frame)
{
	AUTO_JSON cJSON *reply = NULL;

	if (!frame->parent)
		return true;
	if (agent_meet_children(look->browser, frame->parent, look->deadline) ||
	    look_ask(look, frame->parent, json_build("{ask:'showsFrame', frame:%s}", frame->id),
		     &reply))
		return true;
	return json_bool(reply, "shows") && is_on_show(look, frame->parent);
}

/* What must not come is looked for in the tab that was checked, in the frames that show. */
static void narrow_vigils(const struct execution *x, const struct look *look, struct frame *frame,
			  cJSON *orders)
{
	for (int i = x->settling.vigils.count - 1; i >= 0; i--) {
		if (x->settling.vigils.items[i].tab != frame->tab)
			cJSON_DeleteItemFromArray(orders, i);
	}
	if (json_first(orders) && !is_on_show(look, frame)) {
		while (json_first(orders))
			cJSON_DeleteItemFromArray(orders, 0);
	}
}

static enum call_end ask_frame(struct execution *x, struct browser *browser, struct frame *frame,
			       const struct sweep *sweep)
{
	struct look look = sweep->look;
	cJSON *question = json_copy(sweep->question);
	AUTO_JSON cJSON *account = NULL;
	bool is_current = frame->tab == sweep->look.tab;

	look.browser = browser;
	look.deadline = is_current ? look.deadline : clock_ms();
	narrow_vigils(x, &look, frame, json_get(question, "vigils"));
	enum call_end end = look_ask(&look, frame, question, &account);
	if (end == ANSWERED)
		add_account(
			x, (struct surveyed){.browser = browser, .tab = frame->tab, .frame = frame},
			account);
	else
		add_silent(x, "the page", ROOT_UNKNOWN);
	return end == GONE || (!is_current && !browser->lost) ? ANSWERED : end;
}

static enum call_end ask_frames(struct execution *x, struct browser *browser, struct tab *tab,
				void *arg)
{
	const struct sweep *sweep = arg;
	enum call_end end = ANSWERED;

	for (struct frame *frame = browser->frames; frame && !end; frame = frame->next) {
		if (frame->tab == tab && (frame == sweep->last) == sweep->asks_last &&
		    can_be_asked(frame))
			end = ask_frame(x, browser, frame, sweep);
	}
	return end;
}

static enum call_end ask_workers(struct execution *x, struct browser *browser, struct tab *tab,
				 void *unused)
{
	AUTO_JSON cJSON *answers = NULL;

	(void)unused;
	if (!browser->workers || !x->journal.ledger.follows_workers)
		return ANSWERED;
	AUTO_JSON cJSON *question = json_build("{ask:'work', jumped:%f}", x->settling.jumped);
	AUTO_FREE char *script = witness_awaiting(question);
	enum call_end end =
		workers_evaluate(browser, tab, script, clock_ms() + WORKER_ANSWER_MS, &answers);
	JSON_EACH (answer, answers) {
		AUTO_FREE char *words = xformat("the worker %s", json_text(answer, "url"));

		if (json_bool(answer, "busy"))
			add_silent(x, words, ROOT_MESSAGE);
		else
			add_account(x, (struct surveyed){.browser = browser, .tab = tab},
				    json_get(answer, "value"));
	}
	return end;
}

static enum call_end add_loading(struct execution *x, struct browser *browser, struct tab *tab,
				 void *arg)
{
	const struct sweep *sweep = arg;

	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->tab != tab || frame->gone ||
		    (frame->loaded && !frame_is_leaving(frame)) ||
		    address_is_named(x->journal.background, frame->url))
			continue;
		AUTO_FREE char *words = xformat("%s to load", frame->url);
		struct change began =
			change_at((double)clock_wall_at(frame->navigation_at), ROOT_INPUT);
		bool is_view = tab == sweep->look.tab && is_on_show(&sweep->look, frame);
		struct work work = work_from(began, is_view ? WORK_VIEW : WORK_ASIDE, words);

		ledger_add_work(&x->journal.ledger, &work);
	}
	traffic_add_works(&x->journal, tab);
	return ANSWERED;
}

static enum call_end ask_places(struct execution *x, struct sweep *sweep)
{
	enum call_end end = sweep->last ? survey_each_tab(x, ask_workers, NULL) : ANSWERED;

	if (end == ANSWERED)
		end = survey_each_tab(x, ask_frames, sweep);
	sweep->asks_last = true;
	if (end == ANSWERED)
		end = sweep->last ? survey_each_tab(x, ask_frames, sweep)
				  : survey_each_tab(x, ask_workers, NULL);
	return end;
}

/* A load or a request that ends while the places are asked may have set off work in one. */
enum call_end survey_take_ending_with(struct execution *x, const struct look *look,
				      const struct frame *last)
{
	AUTO_JSON cJSON *question = survey_question(x, x->settling.wanted_fates);
	struct sweep sweep = {.look = look_once(look), .question = question, .last = last};
	struct survey *survey = &x->settling.survey;
	int exchanges = x->browser->exchanges;

	survey_release(survey);
	survey->look = look->serial;
	survey->has_fates = x->settling.wanted_fates != FATES_NO;
	x->settling.wanted_fates = FATES_NO;
	survey->undone = cJSON_CreateArray();
	survey->counts = cJSON_CreateObject();
	ledger_survey_began(&x->journal.ledger, testimony_now());
	survey_each_tab(x, add_loading, &sweep);
	enum call_end end = ask_places(x, &sweep);
	if (end == ANSWERED && exchanges != x->browser->exchanges)
		survey_each_tab(x, add_loading, &sweep);
	ledger_survey_ended(&x->journal.ledger, testimony_now());
	return end;
}

enum call_end survey_take(struct execution *x, const struct look *look)
{
	return survey_take_ending_with(x, look, NULL);
}
