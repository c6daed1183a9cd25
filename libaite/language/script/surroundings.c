/* The header lines that say where, when and on what the visitor is. */
#include <ctype.h>
#include <math.h>

#include "core/base/file.h"
#include "language/script/moment.h"
#include "language/script/statement.h"
#include "language/script/template.h"

static const char LANGUAGES[] =
	"af ak am ar as az be bg bm bn bo br bs ca ce co cs cv cy da de dv dz ee el en eo es et eu "
	"fa "
	"ff fi fo fr fy ga gd gl gn gu gv ha he hi hr ht hu hy ia id ig ii is it iu ja jv ka ki kk "
	"kl "
	"km kn ko ks ku kw ky la lb lg ln lo lt lu lv mg mi mk ml mn mr ms mt my nb nd ne nl nn no "
	"ny "
	"oc om or os pa pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr st su sv "
	"sw "
	"ta te tg th ti tk tl tn to tr tt ug uk ur uz vi wo xh yi yo za zh zu "
	"ast ceb chr ckb dsb fil fur gsw haw hsb kab kok mai mni nds sat smn yue";

static const char REGIONS[] = "AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG "
			      "BH BI BJ BL BM BN BO BQ BR "
			      "BS BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW "
			      "CX CY CZ DE DJ DK DM DO DZ "
			      "EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL "
			      "GM GN GP GQ GR GS GT GU GW "
			      "GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE "
			      "KG KH KI KM KN KP KR KW KY "
			      "KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM "
			      "MN MO MP MQ MR MS MT MU MV "
			      "MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH "
			      "PK PL PM PN PR PS PT PW PY "
			      "QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS "
			      "ST SV SX SY SZ TC TD TF TG "
			      "TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG "
			      "VI VN VU WF WS XK YE YT ZA "
			      "ZM ZW 001 150 419";

static const char SCRIPTS[] = "Arab Cyrl Deva Guru Hans Hant Latn";

/* As the Permissions API names them. */
static const char PERMISSIONS[] =
	"accelerometer background-sync camera clipboard-read clipboard-write display-capture "
	"geolocation gyroscope idle-detection local-fonts magnetometer microphone midi "
	"notifications payment-handler persistent-storage screen-wake-lock storage-access "
	"window-management";

typedef cJSON *value_reader(struct token *token, struct fault *fault);

static cJSON *read_choice(const struct token *token, const char *choices, struct fault *fault)
{
	struct keyword choice;

	return token_choice(token, choices, &choice, fault) < 0 ? NULL
								: cJSON_CreateString(choice.text);
}

static cJSON *read_device(struct token *token, struct fault *fault)
{
	return read_choice(token, "phone tablet", fault);
}

static cJSON *read_cpu(struct token *token, struct fault *fault)
{
	return read_choice(token, "slow", fault);
}

static cJSON *read_theme(struct token *token, struct fault *fault)
{
	return read_choice(token, "dark light", fault);
}

static cJSON *read_locale(struct token *token, struct fault *fault)
{
	const char *const lists[] = {LANGUAGES, SCRIPTS, REGIONS};
	AUTO_FREE char *copy = xstrdup(token->value);
	AUTO_BUF struct buf tag = {0};
	char *rest = copy;
	const char *part = strsep(&rest, "-_");

	for (size_t i = 0; part && i < COUNT_OF(lists) && (i == 0 || tag.length); i++) {
		struct keyword known = keyword_find(lists[i], part);

		if (!known.text[0])
			continue;
		buf_format(&tag, "%s%s", tag.length ? "-" : "", known.text);
		part = strsep(&rest, "-_");
	}
	if (!part)
		return cJSON_CreateString(tag.data);
	fault_set(fault, "E003", token->span, "'%s' is not a known locale", token->value);
	fault_hint(fault, "write a language and perhaps a region, such as de, en-GB or zh-Hant-TW");
	return NULL;
}

/* Without the system's list of zones, only Chrome can tell. */
static bool is_zone(const char *name)
{
	const char *folder = getenv("TZDIR") ? getenv("TZDIR") : "/usr/share/zoneinfo";
	AUTO_FREE char *path = path_join(folder, name);

	if (!isupper((unsigned char)*name) || strchr(name, '.'))
		return false;
	return !folder_exists(folder) || (file_exists(path) && !folder_exists(path));
}

static cJSON *read_zone(struct token *token, struct fault *fault)
{
	if (is_zone(token->value))
		return cJSON_CreateString(token->value);
	fault_set(fault, "E003", token->span, "'%s' is not a known time zone", token->value);
	fault_hint(fault, "write it as the tz database does, such as Europe/Berlin or UTC");
	return NULL;
}

static cJSON *read_clock(struct token *token, struct fault *fault)
{
	int64_t unused;

	if (template_has_variable(token->value) || moment_parse(token->value, "UTC", &unused))
		return cJSON_CreateString(token->value);
	fault_set(fault, "E003", token->span, "'%s' is not a time such as %s", token->value,
		  "\"2031-03-30T01:59:00+01:00\"");
	if (*token->value == '+')
		fault_hint(fault, "a jump belongs in a step");
	return NULL;
}

static cJSON *read_location(struct token *token, struct fault *fault)
{
	bool is_split = text_ends(token->value, ",") && token->next;
	AUTO_FREE char *text = xformat("%s%s", token->value, is_split ? token->next->value : "");
	char *comma;
	char *end = NULL;
	double latitude = strtod(text, &comma);
	double longitude = *comma == ',' ? strtod(comma + 1, &end) : NAN;

	if (is_split)
		token->next->taken = true;
	if (comma > text && end > comma + 1 && !*end && fabs(latitude) <= 90 &&
	    fabs(longitude) <= 180)
		return json_build("{latitude:%f, longitude:%f}", latitude, longitude);
	fault_set(fault, "E003", token->span,
		  "'%s' is not a latitude and a longitude, such as 59.91,10.75", text);
	return NULL;
}

static int take_permissions(struct line *line, cJSON *surroundings, struct fault *fault)
{
	do {
		struct token *token = take_value(line, "E003", "a permission", fault);

		if (token && text_ends(token->value, ","))
			token->value[strlen(token->value) - 1] = '\0';
		cJSON *name = token ? read_choice(token, PERMISSIONS, fault) : NULL;
		if (!name)
			return -1;
		json_append(surroundings, "allow", name);
	} while (token_untaken(line->tokens->next));
	return 0;
}

static const struct {
	const char *field;
	const char *what;
	value_reader *read;
} readers[] = {
	{"device", "phone or tablet", read_device},
	{"cpu", "the word slow", read_cpu},
	{"theme", "dark or light", read_theme},
	{"locale", "a locale, such as de-DE", read_locale},
	{"zone", "a time zone, such as Europe/Berlin", read_zone},
	{"clock", "a time in quotes", read_clock},
	{"location", "a place, such as 59.91,10.75", read_location},
};

int take_surrounding(struct line *line, const char *field, cJSON *test, struct fault *fault)
{
	size_t row = 0;

	if (!json_get(test, "surroundings"))
		json_set(test, "surroundings", cJSON_CreateObject());
	cJSON *surroundings = json_get(test, "surroundings");
	if (text_equals(field, "allow"))
		return take_permissions(line, surroundings, fault);
	if (json_get(surroundings, field))
		return fault_set(fault, "E004", line->code, "this test has given its %s already",
				 field);
	while (row + 1 < COUNT_OF(readers) && !text_equals(readers[row].field, field))
		row++;
	token_rejoin(line->tokens->next, "");
	struct token *token = take_value(line, "E003", readers[row].what, fault);
	cJSON *value = token ? readers[row].read(token, fault) : NULL;
	json_set(surroundings, field, value);
	return value ? 0 : -1;
}
