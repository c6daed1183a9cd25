#include "run/network/precedent.h"

#include "browser/writes.h"
#include "core/base/text_set.h"
#include "core/base/url.h"
#include "run/network/words.h"

enum {
	/* A time in seconds has ten digits. Anything shorter that a page makes up may be an id. */
	SHORTEST_NONCE = 10
};

struct precedent *precedent_new(const cJSON *notes, bool is_rehearsal)
{
	struct precedent *precedent = xcalloc(1, sizeof(*precedent));

	precedent->is_rehearsal = is_rehearsal;
	precedent->notes = json_build("{errands:%j, later:%j}", json_get(notes, "errands"),
				      json_get(notes, "later"));
	JSON_EACH (word, json_get(notes, "words")) {
		if (cJSON_IsString(word))
			text_set_add(&precedent->old, word->valuestring);
	}
	return precedent;
}

void precedent_free(struct precedent *precedent)
{
	if (!precedent)
		return;
	cJSON_Delete(precedent->notes);
	text_set_release(&precedent->old);
	text_set_release(&precedent->born);
	text_set_release(&precedent->foreign);
	text_set_release(&precedent->heirs);
	free(precedent);
}

static cJSON *parse(const struct errand *errand)
{
	const char *query = errand->url + strcspn(errand->url, "?#");
	AUTO_FREE char *host = url_host(errand->url);
	AUTO_FREE char *path = url_path(errand->url);
	AUTO_FREE char *place = xformat("%s %s", host, path);

	return json_build("{verb:%s, place:%J, query:%J, body:%J, due:%b}", errand->method,
			  words_in(place), words_in(query), words_in(errand->body), errand->is_due);
}

static const char *spelling(const cJSON *word)
{
	return cJSON_IsString(word) ? word->valuestring : "";
}

static bool is_own(const char *word)
{
	return strstr(word, PRECEDENT_OWN) != NULL;
}

/* A small number may be new in a counter here, and an old record's id there. */
static bool is_born(const struct precedent *precedent, const char *word)
{
	return is_own(word) || (text_set_has(&precedent->born, word) &&
				!(word_is_number(word) && text_set_has(&precedent->foreign, word)));
}

static bool is_heir(const struct precedent *precedent, const char *was, const char *is)
{
	AUTO_FREE char *pair = xformat("%s %s", was, is);

	return text_set_has(&precedent->heirs, pair);
}

static bool is_unheard(const struct precedent *precedent, const char *word)
{
	return !text_set_has(&precedent->old, word) && !text_set_has(&precedent->foreign, word);
}

/* What no reply has held, the page has made up: a time, a nonce, a form's boundary. */
static bool stands_for(const struct precedent *precedent, const char *was, const char *is,
		       bool may_be_nonce)
{
	return text_equals(was, is) || is_heir(precedent, was, is) ||
	       (may_be_nonce && precedent->old && strlen(is) >= SHORTEST_NONCE &&
		strlen(is) == strlen(was) && is_unheard(precedent, is));
}

static bool is_word_for_word(const struct precedent *precedent, const cJSON *like,
			     const cJSON *errand, const char *part)
{
	const cJSON *was = json_first(json_get(like, part));

	JSON_EACH (is, json_get(errand, part)) {
		if (!was || !(is_born(precedent, spelling(is)) ||
			      stands_for(precedent, spelling(was), spelling(is),
					 !text_equals(part, "place"))))
			return false;
		was = was->next;
	}
	return !was;
}

static bool was_sent_before(const struct precedent *precedent, const cJSON *like, const char *word)
{
	for (const cJSON *earlier = json_first(json_get(precedent->notes, "errands"));
	     earlier != like; earlier = earlier->next) {
		JSON_EACH (part, earlier) {
			if (cJSON_IsArray(part) && json_list_has(part, word))
				return true;
		}
	}
	return false;
}

/* A field may come empty, unless it was to single out the record that an earlier request made. */
static bool keeps_its_aim(const struct precedent *precedent, const cJSON *like, const cJSON *errand)
{
	JSON_EACH (was, json_get(like, "body")) {
		if (is_own(spelling(was)) &&
		    !json_list_has(json_get(errand, "body"), spelling(was)) &&
		    was_sent_before(precedent, like, spelling(was)))
			return false;
	}
	return !json_is(errand, "verb", "DELETE");
}

static bool says_no_more(const struct precedent *precedent, const cJSON *like, const cJSON *errand)
{
	const cJSON *was = json_first(json_get(like, "body"));

	JSON_EACH (is, json_get(errand, "body")) {
		if (is_born(precedent, spelling(is)))
			continue;
		while (was && !stands_for(precedent, spelling(was), spelling(is), true))
			was = was->next;
		if (!was)
			return false;
		was = was->next;
	}
	return true;
}

static bool is_like(const struct precedent *precedent, const cJSON *like, const cJSON *errand)
{
	if (!json_same_field(like, errand, "verb") ||
	    !is_word_for_word(precedent, like, errand, "place") ||
	    !is_word_for_word(precedent, like, errand, "query"))
		return false;
	return is_word_for_word(precedent, like, errand, "body") ||
	       (says_no_more(precedent, like, errand) && keeps_its_aim(precedent, like, errand));
}

/* The first that this run has yet to send, or else the last that it has. */
static cJSON *find_like(const struct precedent *precedent, const cJSON *errand)
{
	cJSON *found = NULL;

	JSON_EACH (like, json_get(precedent->notes, "errands")) {
		if (!is_like(precedent, like, errand))
			continue;
		found = like;
		if (!json_bool(like, "sent"))
			break;
	}
	return found;
}

static bool is_owed(const cJSON *like)
{
	return json_bool(like, "due") && !json_bool(like, "sent");
}

static bool names_own(const struct precedent *precedent, const cJSON *like, const cJSON *errand,
		      const char *part)
{
	JSON_EACH (is, json_get(errand, part)) {
		if (is_own(spelling(is)))
			return true;
		JSON_EACH (was, json_get(like, part)) {
			if (word_is_number(spelling(is)) &&
			    is_heir(precedent, spelling(was), spelling(is)))
				return true;
		}
	}
	return text_equals(part, "place") && !json_same_field(like, errand, part);
}

static bool lies_under(const cJSON *outer, const cJSON *inner)
{
	const cJSON *word = json_first(json_get(inner, "place"));

	JSON_EACH (lead, json_get(outer, "place")) {
		if (!word || !text_equals(spelling(lead), spelling(word)))
			return false;
		word = word->next;
	}
	return word != NULL;
}

/* Once a write has been lost, DELETE /notes/latest means another note than it used to. */
static bool survives_losses(const struct precedent *precedent, const cJSON *like,
			    const cJSON *errand, bool is_clean_up)
{
	bool has_lost = false;

	if (!json_bool(like, "due") || names_own(precedent, like, errand, "place") ||
	    names_own(precedent, like, errand, "query"))
		return true;
	for (const cJSON *earlier = json_first(json_get(precedent->notes, "errands"));
	     earlier != like; earlier = earlier->next) {
		if (is_owed(earlier) && lies_under(earlier, like))
			return false;
		has_lost |= is_owed(earlier);
	}
	return !has_lost || names_own(precedent, like, errand, "body") ||
	       (is_clean_up && precedent->has_written);
}

static bool was_given(const struct precedent *precedent, const char *word)
{
	return is_own(word) || json_list_has(json_get(precedent->notes, "later"), word);
}

/* Whether it is the address of one of the rehearsal's own records, with another record in its
 * place. */
static bool aims_elsewhere(const struct precedent *precedent, const cJSON *like,
			   const cJSON *errand)
{
	static const char *const parts[] = {"place", "query"};
	int swapped = 0;

	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		const cJSON *was = json_first(json_get(like, parts[i]));

		JSON_EACH (is, json_get(errand, parts[i])) {
			if (!was)
				return false;
			bool differs = !stands_for(precedent, spelling(was), spelling(is), true) &&
				       !is_born(precedent, spelling(is));
			if (differs && !was_given(precedent, spelling(was)))
				return false;
			swapped += differs;
			was = was->next;
		}
		if (was)
			return false;
	}
	return swapped == 1;
}

bool precedent_allows(const struct precedent *precedent, const struct errand *errand)
{
	AUTO_JSON cJSON *parsed = parse(errand);
	const cJSON *like = find_like(precedent, parsed);

	if (like)
		return survives_losses(precedent, like, parsed, errand->is_clean_up);
	if (method_writes(errand->method))
		return false;
	/* A link may act, too. */
	JSON_EACH (other, json_get(precedent->notes, "errands")) {
		if (json_same_field(other, parsed, "verb") &&
		    aims_elsewhere(precedent, other, parsed))
			return false;
	}
	return true;
}

static cJSON *first_owed(const struct precedent *precedent)
{
	JSON_EACH (like, json_get(precedent->notes, "errands")) {
		if (is_owed(like))
			return like;
	}
	return NULL;
}

/* An id that the page has made up for a new record is this run's. */
static void adopt_nonces(struct precedent *precedent, const cJSON *like, const cJSON *errand)
{
	JSON_EACH (word, json_get(errand, "body")) {
		if (precedent->old && strlen(spelling(word)) >= SHORTEST_NONCE &&
		    is_unheard(precedent, spelling(word)) &&
		    !json_list_has(json_get(like, "body"), spelling(word)))
			text_set_add(&precedent->born, spelling(word));
	}
}

cJSON *precedent_note(struct precedent *precedent, const struct errand *errand, bool is_broken)
{
	AUTO_JSON cJSON *parsed = parse(errand);
	cJSON *like = parsed;

	precedent->has_written |= errand->is_due;
	if (precedent->is_rehearsal) {
		json_append(precedent->notes, "errands", json_steal(&parsed));
		return like;
	}
	like = find_like(precedent, parsed);
	if (!like && !is_broken && errand->is_due)
		like = first_owed(precedent);
	if (!like)
		return NULL;
	json_set_bool(like, "sent", true);
	/* With a field left empty, it may be a search that finds what the rehearsal's did not. */
	json_set_bool(like, "loose",
		      is_broken && !is_word_for_word(precedent, like, parsed, "body"));
	adopt_nonces(precedent, like, parsed);
	return like;
}

static void note_heirs(struct precedent *precedent, const cJSON *like, const cJSON *labelled)
{
	JSON_EACH (is, labelled) {
		const char *was = json_text(json_get(like, "gave"), is->string);
		AUTO_FREE char *pair = xformat("%s %s", was, spelling(is));

		if (*was && *spelling(is) && !text_equals(was, spelling(is)))
			text_set_add(&precedent->heirs, pair);
	}
}

/* A number or a code that first turns up after a write may be the id of what that made. */
static void rehearse_word(struct precedent *precedent, const char *word)
{
	if (!text_set_add(&precedent->old, word))
		return;
	json_append(precedent->notes, "words", cJSON_CreateString(word));
	if (precedent->has_written && strpbrk(word, "0123456789"))
		json_append(precedent->notes, "later", cJSON_CreateString(word));
}

void precedent_hear(struct precedent *precedent, cJSON *like, const char *reply)
{
	AUTO_JSON cJSON *words = words_in(reply);
	AUTO_JSON cJSON *labelled = json_bool(like, "due") ? words_by_label(words) : NULL;
	bool is_known = like && !json_bool(like, "loose") && precedent->old;

	if (precedent->is_rehearsal)
		json_set(like, "gave", json_steal(&labelled));
	note_heirs(precedent, like, labelled);
	JSON_EACH (word, words) {
		if (precedent->is_rehearsal)
			rehearse_word(precedent, spelling(word));
		else if (!text_set_has(&precedent->old, spelling(word)))
			text_set_add(is_known && !text_set_has(&precedent->foreign, spelling(word))
					     ? &precedent->born
					     : &precedent->foreign,
				     spelling(word));
	}
}
