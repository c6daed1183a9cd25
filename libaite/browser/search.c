/* Finding a target across frames. Each agent searches its own, and says where its children lie. */
#include "browser/agent.h"
#include "browser/look.h"
#include "browser/tabs.h"

struct search {
	const struct look *look;
	const cJSON *target;
	struct matches *found;
	/* What else to ask each frame that is searched; may be NULL. */
	const cJSON *question;
	frame_reply_handler *handle;
	void *arg;
	const cJSON *ahead;
};

void matches_release(struct matches *matches)
{
	free(matches->items);
	cJSON_Delete(matches->described);
	*matches = (struct matches){0};
}

static void add_match(struct matches *matches, struct element element)
{
	/* Doubles at each power of two. */
	if ((matches->count & (matches->count - 1)) == 0)
		matches->items = xreallocarray(matches->items, 2 * (size_t)matches->count + 1,
					       sizeof(element));
	matches->items[matches->count++] = element;
}

static enum call_end search_frame(const struct search *search, struct frame *frame, cJSON *scope);

static enum call_end search_child(const struct search *search, const cJSON *item,
				  const cJSON *scope)
{
	struct frame *child = frame_find(search->look->browser, json_text(item, "frame"));

	if (!child)
		return ANSWERED;
	/* What a frame shows while it is being replaced is no longer true. */
	if (frame_is_leaving(child)) {
		search->found->partial = true;
		return ANSWERED;
	}
	search->found->partial |= !child->loaded;
	enum call_end outcome = search_frame(
		search, child, json_bool(item, "scoped") ? cJSON_CreateObject() : json_copy(scope));
	search->found->partial |= outcome == GONE;
	return outcome == GONE ? ANSWERED : outcome;
}

static cJSON *with_target(const struct search *search, cJSON *question, const cJSON *scope)
{
	json_merge(question, scope);
	json_set(question, "forms", json_copy(json_get(search->target, "forms")));
	if (search->look->files)
		json_set_bool(question, "files", true);
	return question;
}

static enum call_end ask_more(const struct search *search, struct frame *frame, const cJSON *scope)
{
	AUTO_JSON cJSON *reply = NULL;
	enum call_end outcome =
		look_ask(search->look, frame,
			 with_target(search, json_copy(search->question), scope), &reply);

	if (outcome == ANSWERED)
		search->handle(frame, reply, search->arg);
	return outcome;
}

static cJSON *find_question(const struct search *search, const cJSON *scope)
{
	const struct look *look = search->look;
	bool counts_among = json_get(search->target, "index") != NULL;
	bool describes = search->target == look->describes && !search->question && !counts_among;

	return with_target(search,
			   json_build("{ask:'find', describe:%b, one:%b, sighted:%b, ahead:%j}",
				      describes, look->one && !counts_among, look->sighted,
				      search->ahead),
			   scope);
}

/* Takes the scope: {}, {anchor} or {scopes}. */
static enum call_end search_frame(const struct search *search, struct frame *frame, cJSON *scope)
{
	struct browser *browser = search->look->browser;
	AUTO_JSON cJSON *owned = scope;
	AUTO_JSON cJSON *reply = NULL;
	const struct frame *newest = browser->frames;
	enum call_end outcome = agent_meet_children(browser, frame, search->look->deadline);

	if (outcome == ANSWERED)
		outcome = look_ask(search->look, frame, find_question(search, owned), &reply);
	if (outcome != ANSWERED)
		return outcome;
	if (json_string(reply, "malformed"))
		return browser_trouble(browser, INVALID, "%s", json_text(reply, "malformed"));
	if (json_bool(reply, "stale"))
		return browser_trouble(browser, GONE, "the scope has gone");
	search->found->partial |= browser->frames != newest;
	search->found->in_scope |= json_bool(reply, "scope");
	if (!search->found->described)
		search->found->described = cJSON_DetachItemFromObject(reply, "described");
	struct element element = element_in(frame, 0);
	if (search->question)
		outcome = ask_more(search, frame, owned);
	for (const cJSON *item = json_first(json_get(reply, "items")); item && !outcome;
	     item = item->next) {
		element.handle = item->valueint;
		if (cJSON_IsNumber(item))
			add_match(search->found, element);
		else
			outcome = search_child(search, item, owned);
	}
	return outcome;
}

/* Scopes may nest, even across frames, and so find one element twice. */
static void drop_repeats(struct matches *matches, int from)
{
	int kept = from;

	for (int i = from; i < matches->count; i++) {
		bool repeated = false;

		for (int j = 0; j < from && !repeated; j++)
			repeated = matches->items[j].frame == matches->items[i].frame &&
				   matches->items[j].handle == matches->items[i].handle;
		if (!repeated)
			matches->items[kept++] = matches->items[i];
	}
	matches->count = kept;
}

static enum call_end search_scopes(const struct search *search, const cJSON *scope_target)
{
	AUTO_MATCHES struct matches scopes = {0};
	struct look look = *search->look;

	look.one = false;
	enum call_end outcome = look_find(&look, scope_target, &scopes);

	search->found->partial |= scopes.partial;
	for (int i = 0; i < scopes.count && !outcome;) {
		const struct element *first = &scopes.items[i];
		cJSON *scope = cJSON_CreateObject();
		int before = search->found->count;

		if (!text_equals(first->frame->agent, first->world)) {
			cJSON_Delete(scope);
			return browser_trouble(search->look->browser, GONE, "the scope has gone");
		}
		for (; i < scopes.count && scopes.items[i].frame == first->frame; i++)
			json_append(scope, "scopes", cJSON_CreateNumber(scopes.items[i].handle));
		outcome = search_frame(search, first->frame, scope);
		drop_repeats(search->found, before);
	}
	return outcome;
}

static cJSON *scope_by_words(const cJSON *target)
{
	return json_build("{anchor:%s}", json_string(json_get(target, "within"), "text"));
}

static enum call_end search_tab(const struct search *search)
{
	const cJSON *scope_target = json_get(json_get(search->target, "within"), "target");

	if (scope_target)
		return search_scopes(search, scope_target);
	return search_frame(search, search->look->tab->main, scope_by_words(search->target));
}

cJSON *look_find_question(const struct look *look, const cJSON *target, cJSON *ahead)
{
	AUTO_JSON cJSON *owned = ahead;
	AUTO_JSON cJSON *scope = scope_by_words(target);

	if (json_get(json_get(target, "within"), "target"))
		return NULL;
	return find_question(&(struct search){.look = look, .target = target, .ahead = owned},
			     scope);
}

static enum call_end pick_index(struct browser *browser, const cJSON *index,
				struct matches *matches)
{
	char *end = NULL;
	long wanted =
		cJSON_IsString(index) ? strtol(index->valuestring, &end, 10) : index->valueint;

	if (wanted == 0 || (end && *end))
		return browser_trouble(browser, INVALID,
				       "index: must be a whole number other than 0");
	long place = wanted > 0 ? wanted - 1 : matches->count + wanted;
	/* A frame that is still loading may shift every place after it. */
	bool exists = place >= 0 && place < matches->count && !matches->partial;
	if (exists)
		matches->items[0] = matches->items[place];
	matches->count = exists;
	return ANSWERED;
}

enum call_end look_find(const struct look *look, const cJSON *target, struct matches *matches)
{
	return look_find_ahead(look, target, NULL, matches);
}

enum call_end look_find_ahead(const struct look *look, const cJSON *target, cJSON *ahead,
			      struct matches *matches)
{
	AUTO_JSON cJSON *owned = ahead;

	matches_release(matches);
	enum call_end outcome = search_tab(
		&(struct search){.look = look, .target = target, .found = matches, .ahead = owned});
	matches->before_index = matches->count;
	if (outcome == ANSWERED && json_get(target, "index"))
		return pick_index(look->browser, json_get(target, "index"), matches);
	return outcome;
}

enum call_end look_ask_frames(const struct look *look, const cJSON *target, cJSON *question,
			      frame_reply_handler *handle, void *arg)
{
	AUTO_JSON cJSON *owned = question;
	AUTO_JSON cJSON *nothing = json_build("{forms:[]}");
	AUTO_MATCHES struct matches unused = {0};

	return search_tab(&(struct search){look, target ? target : nothing, &unused, owned, handle,
					   arg, NULL});
}
