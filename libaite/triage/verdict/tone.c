#include "triage/verdict/tone.h"

static const char *const tone_words[] = {
	[TONE_TROUBLE] =
		"error errors exception failed fails failure unable cannot couldn could "
		"unavailable wrong oops sorry denied forbidden unauthorized undefined null "
		"nan infinity traceback crashed loading unexpected problem fehler erreur "
		"errore erro fout",
	[TONE_REFUSAL] = "no not none nothing empty invalid incorrect correct expired rejected "
			 "declined refused again later already required missing exist permission",
};

bool has_tone(const char *text, enum tone tone, struct bag *usual)
{
	AUTO_JSON cJSON *words = words_of(text);

	JSON_EACH (word, words) {
		if (text_has_word(tone_words[tone], word->valuestring) &&
		    !(usual && bag_has(usual, word->valuestring)))
			return true;
	}
	return false;
}
