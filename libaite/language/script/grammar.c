#include "language/script/grammar.h"

#include "language/script/bounds.h"

#define EFFECTS "dialog answer effect waive now"
#define ACTION EFFECTS " optional"
#define POINTER ACTION " with at"
#define ACTS (TRAIT_LOCKED | TRAIT_GATED)
#define TRAVELS (TRAIT_NAVIGATES | TRAIT_LEAVES)
#define READABLE "url title dialog download cookie file var json sql storage sent"

enum {
	MANY = SCRIPT_MAX_LINE_WORDS
};

const struct verb verb_table[] = {
	{"goto", "goto /path", AIM_NONE, 1, 1, .options = EFFECTS " status", .traits = TRAVELS},
	{"reload", "reload", AIM_NONE, .options = EFFECTS, .traits = TRAVELS},
	{"back", "back", AIM_NONE, .options = EFFECTS, .traits = TRAVELS},
	{"forward", "forward", AIM_NONE, .options = EFFECTS, .traits = TRAVELS},
	{"click", "click text:\"Send\"", AIM_TARGET, .options = POINTER " hold", .traits = ACTS},
	{"doubleClick", "doubleClick text:\"Row\"", AIM_TARGET, .options = POINTER, .traits = ACTS},
	{"rightClick", "rightClick text:\"Row\"", AIM_TARGET, .options = POINTER, .traits = ACTS},
	{"hover", "hover text:\"Menu\"", AIM_TARGET, .options = POINTER, .traits = TRAIT_LOCKED},
	{"type", "type label:\"Name\" \"Ada\"", AIM_OPTIONAL, 1, 1,
	 .options = ACTION " keys append caret confirm", .traits = ACTS | TRAIT_ENTERS},
	{"press", "press Enter", AIM_OPTIONAL, 1, 1, .options = ACTION, .traits = ACTS},
	{"select", "select label:\"Size\" \"Large\"", AIM_TARGET, 1, MANY,
	 .options = ACTION " remove confirm", .traits = ACTS | TRAIT_ENTERS},
	{"check", "check label:\"Agree\"", AIM_TARGET, .options = POINTER,
	 .traits = ACTS | TRAIT_ENTERS},
	{"uncheck", "uncheck label:\"Agree\"", AIM_TARGET, .options = POINTER,
	 .traits = ACTS | TRAIT_ENTERS},
	{"drag", "drag text:\"Card\" to:(text:\"Done\")", AIM_TARGET, .options = POINTER " to by",
	 .traits = ACTS},
	{"upload", "upload label:\"Photo\" \"me.png\"", AIM_TARGET, 1, MANY,
	 .options = ACTION " drop", .traits = ACTS | TRAIT_ENTERS},
	{"scroll", "scroll text:\"Row 70\"", AIM_TARGET, .options = ACTION},
	{"switchTab", "switchTab url~:\"/help\"", AIM_SUBJECT, .subjects = "url title",
	 .bare = "new opener", .traits = TRAIT_WATCHES},
	{"closeTab", "closeTab", AIM_NONE, .options = EFFECTS, .traits = TRAIT_LEAVES},
	{"as", "as guest", AIM_NONE, 1, 1, .options = ""},
	{"capture", "capture total css:\".total\"", AIM_EITHER, 1, 1,
	 .options = "attr pattern number db secret now", .subjects = READABLE,
	 .bare = "url title clipboard", .traits = TRAIT_WATCHES | TRAIT_LOCKED},
	{"set", "set name \"value\"", AIM_NONE, 2, 2, .options = "", .traits = TRAIT_WATCHES},
	{"wait", "wait text:\"Ready\"", AIM_EITHER, .subjects = "url title", .bare = "idle",
	 .traits = TRAIT_WATCHES | TRAIT_AWAITS},
	{"sleep", "sleep 1s", AIM_NONE, 1, 1, .options = "", .traits = TRAIT_WATCHES},
	{"screenshot", "screenshot \"basket\"", AIM_NONE, 1, 1, .options = "",
	 .traits = TRAIT_WATCHES},
	{"request", "request GET /api/items", AIM_NONE, 2, 2,
	 .options = "json body basic header file status now", .traits = TRAIT_CALLS_OUT},
	{"call", "call seed-orders 3", AIM_NONE, 1, MANY, .options = "now",
	 .traits = TRAIT_CALLS_OUT},
	{"run", "run \"parts/sign-in.aite\"", AIM_NONE, 1, 1, .options = "",
	 .traits = TRAIT_WATCHES},
	{"mock", "mock GET /api/tax json:'{\"rate\": 0.19}'", AIM_NONE, 2, 2,
	 .options = "json body file status header delay fail times optional",
	 .traits = TRAIT_ARRANGES},
	{"unmock", "unmock GET /api/tax", AIM_NONE, 2, 2, .options = "", .traits = TRAIT_ARRANGES},
	{"offline", "offline", AIM_NONE, .options = "now", .traits = TRAIT_ARRANGES},
	{"online", "online", AIM_NONE, .options = "now", .traits = TRAIT_ARRANGES},
	{"clear", "clear cookies", AIM_NONE, 1, 1, .options = "", .traits = TRAIT_ARRANGES},
	{"clock", "clock +10m", AIM_NONE, 1, 1, .options = "now", .traits = TRAIT_ARRANGES},
	{"verify", "verify text:\"Saved\"", AIM_EITHER, .options = "db except mask every now",
	 .subjects = READABLE " looks picture", .bare = "url title clipboard accessible",
	 .traits = TRAIT_CHECKS | TRAIT_AWAITS | TRAIT_WATCHES},
	{"verifyNot", "verifyNot text:\"Error\"", AIM_EITHER, .options = "db now",
	 .subjects = READABLE " looks", .bare = "url title clipboard",
	 .traits = TRAIT_CHECKS | TRAIT_AWAITS | TRAIT_WATCHES},
	{0},
};

const struct verb verb_store = {"store",
				"set cookie:consent \"yes\"",
				AIM_SUBJECT,
				1,
				1,
				.options = "",
				.subjects = "cookie storage",
				.traits = TRAIT_ARRANGES};

/* WAI-ARIA's concrete roles. Those of its modules (doc-*, graphics-*) go by their prefix. */
const char grammar_roles[] =
	"alert alertdialog application article banner blockquote button caption cell checkbox code "
	"columnheader combobox comment complementary contentinfo definition deletion dialog "
	"directory document emphasis feed figure form generic grid gridcell group heading image "
	"img insertion link list listbox listitem log main mark marquee math menu menubar menuitem "
	"menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation "
	"progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox "
	"sectionfooter sectionheader separator slider spinbutton status strong subscript "
	"suggestion superscript switch tab table tablist tabpanel term textbox time timer toolbar "
	"tooltip tree treegrid treeitem";

const struct verb *verb_find(const char *name)
{
	for (const struct verb *verb = verb_table; verb->name; verb++) {
		if (strcasecmp(verb->name, name) == 0)
			return verb;
	}
	return NULL;
}

bool verb_has(const char *name, int traits)
{
	const struct verb *verb =
		text_equals(name, verb_store.name) ? &verb_store : verb_find(name);

	return verb && (verb->traits & traits);
}

bool command_has(const cJSON *command, int traits)
{
	return verb_has(json_text(command, "verb"), traits);
}

char *verb_keys(const struct verb *verb)
{
	bool aims = verb->aim != AIM_NONE && verb->aim != AIM_SUBJECT;

	return xformat("%s timeout %s %s %s", aims ? GRAMMAR_TARGET_KEYS : "",
		       verb->options ? verb->options : "", verb->subjects ? verb->subjects : "",
		       verb->traits & TRAIT_CHECKS ? GRAMMAR_COMPARISONS " " GRAMMAR_QUALIFIERS
						   : "");
}
